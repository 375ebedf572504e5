package io.hiveingestion.compatibility;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.hiveingestion.faults.HiveAccess;
import io.hiveingestion.sandbox.Sandbox;
import io.hiveingestion.sandbox.TableReader;
import io.hiveingestion.sandbox.Topics;
import java.io.File;
import java.io.ObjectInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Array;
import java.sql.SQLException;
import java.sql.Struct;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Each table has a finished and an open partition, with files from a JVM in Tokyo and one in UTC.
 * The programs in {@code readers} read them, each in a JVM of its own.
 */
class ReaderCompatibility {
  private static final String NANOS_CUT =
      "seen: 2025-11-02T01:30:01.123456789 is 2025-11-02T01:30:01.123456";
  private static final Set<String> JULIAN_TIMES =
      Set.of(
          "seen: 0001-01-01T00:00:01 is 0001-01-03T00:00:01",
          "seen: 1500-06-01T12:00:01 is 1500-05-22T12:00:01");
  private static final String OPENS =
      "java.lang java.lang.invoke java.net java.nio java.util java.util.concurrent jdk.internal.ref sun.nio.ch sun.util.calendar";

  private static Sandbox sandbox;
  private static TableReader tables;
  private static int sent;

  @BeforeAll
  static void write() throws Exception {
    sandbox = Sandbox.start(Work.folder("sandbox"));
    tables = new TableReader(sandbox.metastoreUri());
    try (Topics topics = new Topics(sandbox.bootstrapServers())) {
      topics.create("types", 1);
      // The hour that most records have tells the time.
      ingest(topics, "Asia/Tokyo", 10, 10, 12);
      ingest(topics, "UTC", 10, 12, 12);
    }
    for (String format : List.of("parquet", "orc")) {
      assertThat(tables.locations(table(format)))
          .extracting(location -> location.contains("/_open/"))
          .containsExactly(false, true);
    }
  }

  @AfterAll
  static void stop() {
    tables.close();
    sandbox.close();
  }

  @ParameterizedTest
  @CsvSource({"3.1, parquet", "3.1, orc", "4.0, parquet", "4.0, orc"})
  void hive(String version, String format) throws Exception {
    List<String> jvm = java("America/Denver");

    assertThat(differences(read(jvm, Work.classPath("hive-" + version), "HiveRows", files(format))))
        .isEqualTo(version.equals("4.0") && format.equals("parquet") ? JULIAN_TIMES : Set.of());
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "orc"})
  void spark(String format) throws Exception {
    List<String> jvm = java("UTC");

    assertThat(differences(read(jvm, Work.classPath("spark"), "SparkRows", byName(format))))
        .containsExactly(NANOS_CUT);
  }

  /** With the product's own jars, as {@code query} and {@code source.hive.query} have it. */
  @ParameterizedTest
  @ValueSource(strings = {"parquet", "orc"})
  void flink(String format) throws Exception {
    List<String> jvm = java("UTC");
    String jars = Files.readString(Path.of("../cli/target/classpath"));

    assertThat(differences(read(jvm, jars, "FlinkRows", byName(format)))).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "orc"})
  void trino(String format) throws Exception {
    List<String> jvm = new ArrayList<>(java("UTC"));
    jvm.add("--add-modules=jdk.incubator.vector");

    assertThat(differences(read(jvm, Work.classPath("trino"), "TrinoRows", files(format))))
        .isEmpty();
  }

  /** It does not read ORC. */
  @Test
  void duckDb() throws Exception {
    List<List<?>> rows = new ArrayList<>();
    for (List<Object> row : tables.query(table("parquet"), "SELECT * FROM t")) {
      rows.add((List<?>) plain(row));
    }

    assertThat(differences(rows)).containsExactly(NANOS_CUT);
  }

  private static Object plain(Object value) {
    try {
      if (value instanceof Array array) {
        return plain(Arrays.asList((Object[]) array.getArray()));
      }
      if (value instanceof Struct struct) {
        return plain(Arrays.asList(struct.getAttributes()));
      }
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
    if (value instanceof List<?> items) {
      return items.stream().map(ReaderCompatibility::plain).toList();
    }
    if (value instanceof Map<?, ?> map) {
      Map<Object, Object> entries = new HashMap<>();
      map.forEach((key, item) -> entries.put(key, plain(item)));
      return entries;
    }
    return value instanceof Timestamp time ? time.toLocalDateTime() : value;
  }

  private static void ingest(Topics topics, String zone, int... hours) throws Exception {
    List<String> records = new ArrayList<>();
    for (int hour : hours) {
      for (int row = 0; row < EveryType.ROWS; row++) {
        records.add(
            "{\"id\":%d,\"ts\":\"2025-03-09 %d:30:00\"%s}"
                .formatted(sent++, hour, EveryType.fields(row)));
      }
    }
    topics.send("types", records);
    for (String format : List.of("parquet", "orc")) {
      String spec =
          """
          source:
            kafka: {bootstrapServers: "%s", topics: [types], groupId: %s}
            columns: [{name: id, type: INT}, {name: ts, type: TIMESTAMP(3)}%s]
            eventTime: {column: ts}
          sink: {table: %s, format: %s, partitionBy: [{name: hr, timeFormat: yyyyMMddHH}]}
          timeZone: %s
          """
              .formatted(
                  sandbox.bootstrapServers(),
                  format,
                  EveryType.declarations(),
                  table(format),
                  format,
                  EveryType.ZONE);
      Work.start(
              spec,
              new HiveAccess(sandbox.metastoreUri(), Map.of()),
              zone,
              "run",
              "--until-caught-up")
          .awaitExit(0, Work.PATIENCE);
      assertThat(tables.query(table(format) + "_dead_letters", "SELECT message FROM t")).isEmpty();
    }
  }

  /** A row is the id, the event time, and then the columns of every type. */
  private static Set<String> differences(List<List<?>> rows) {
    assertThat(rows.stream().map(row -> (Integer) row.getFirst()).sorted())
        .containsExactlyElementsOf(IntStream.range(0, sent).boxed().toList());
    Set<String> differences = new TreeSet<>();
    for (List<?> row : rows) {
      for (int i = 0; i < EveryType.COLUMNS.size(); i++) {
        EveryType column = EveryType.COLUMNS.get(i);
        String written = column.sample((Integer) row.getFirst() % EveryType.ROWS).shown();
        String read = EveryType.show(row.get(i + 2));
        if (!read.equals(written)) {
          differences.add("%s: %.100s is %.100s".formatted(column.name(), written, read));
        }
      }
    }
    return differences;
  }

  private static String table(String format) {
    return "types.in_" + format;
  }

  private static List<String> byName(String format) {
    return List.of(sandbox.metastoreUri(), table(format));
  }

  /** What the metastore says: the input format, the SerDe, the columns, and the folders. */
  private static List<String> files(String format) {
    StorageDescriptor files = tables.table(table(format)).getSd();
    List<String> arguments = new ArrayList<>();
    arguments.add(files.getInputFormat());
    arguments.add(files.getSerdeInfo().getSerializationLib());
    arguments.add(files.getCols().stream().map(FieldSchema::getName).collect(joining(",")));
    arguments.add(files.getCols().stream().map(FieldSchema::getType).collect(joining(":")));
    arguments.addAll(tables.locations(table(format)));
    return arguments;
  }

  private static List<String> java(String zone) {
    return Stream.concat(
            Stream.of(System.getProperty("java.home") + "/bin/java", "-Duser.timezone=" + zone),
            Stream.of(OPENS.split(" ")).map("--add-opens=java.base/%s=ALL-UNNAMED"::formatted))
        .toList();
  }

  /** The program leaves its rows in a file, as serialized values of the JDK's own types. */
  @SuppressWarnings("unchecked")
  private static List<List<?>> read(
      List<String> jvm, String classPath, String program, List<String> arguments) throws Exception {
    File folder = Work.folder(program).toFile();
    List<String> command = new ArrayList<>(jvm);
    command.addAll(List.of(Work.CHEAP_JVM.split(" ")));
    command.addAll(
        List.of("-cp", classPath, new File("readers", program + ".java").getAbsolutePath()));
    command.addAll(arguments);
    File log = new File(folder, "log");
    Process process =
        new ProcessBuilder(command)
            .directory(folder)
            .redirectErrorStream(true)
            .redirectOutput(log)
            .start();
    process.waitFor(Work.PATIENCE.toSeconds(), TimeUnit.SECONDS);
    assertThat(process.destroyForcibly().waitFor()).as("The exit code. See %s", log).isZero();
    try (var in = new ObjectInputStream(Files.newInputStream(folder.toPath().resolve("rows")))) {
      return (List<List<?>>) in.readObject();
    }
  }
}
