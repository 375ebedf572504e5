package io.hiveingestion.runtime.hive.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hiveingestion.runtime.IngestionException;
import io.hiveingestion.runtime.hive.PartitionValues;
import io.hiveingestion.runtime.hive.read.StoredTable.Format;
import io.hiveingestion.runtime.row.Value;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.zip.GZIPOutputStream;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.flink.util.InstantiationUtil;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Reads files that other programs wrote. */
class HiveTableTest {
  @Test
  void aBadFieldRejectsItsLineAndReadingGoesOn() throws IOException {
    StoredTable table =
        new StoredTable(Format.TEXT, "id int", "name char(4)", "price decimal(4,2)")
            .with("field.delim", ",")
            .create()
            .file("a", "1,ab  ,9.2\nx,b,1\n3,\\N\n4,d,,more\n")
            .file("_SUCCESS", "no")
            .file(".hidden", "no");

    assertThat(table.read())
        .satisfiesExactly(
            row -> assertThat(row).isEqualTo("[1, 'ab', 9.20]"),
            row ->
                assertThat(row).startsWith("BAD_VALUE a, at byte 11: id: 'x'").endsWith("<- x,b,1"),
            row -> assertThat(row).isEqualTo("[3, NULL, NULL]"),
            row -> assertThat(row).isEqualTo("[4, 'd', NULL]"));
    assertThat(table.read(2)).containsExactly("[9.20]", "[1.00]", "[NULL]", "[NULL]");
  }

  @Test
  void compressedTextLosesItsHeaderAndFooter() throws IOException {
    StoredTable table =
        new StoredTable(Format.TEXT, "name string", "at timestamp")
            .with("skip.header.line.count", "1")
            .with("skip.footer.line.count", "2")
            .with("serialization.encoding", "GBK")
            .with("timestamp.formats", "dd/MM/yyyy HH:mm")
            .splitEvery(10)
            .create();
    try (var out = new GZIPOutputStream(Files.newOutputStream(table.folder().resolve("a.gz")))) {
      out.write(
          "title\n代号\00109/03/2025 02:30\nb\0012025-01-01 00:00:00\nsum\nend\n"
              .getBytes(Charset.forName("GBK")));
    }

    assertThat(table.read())
        .containsExactly("['代号', 2025-03-09T02:30:00]", "['b', 2025-01-01T00:00:00]");
  }

  @Test
  void eachPartitionIsReadWithItsOwnSerdeAndColumns() throws Exception {
    StoredTable table =
        new StoredTable(Format.TEXT, "id bigint", "title string", "added int")
            .partitionedBy("day date", "shop string")
            .create();
    StoredTable older = new StoredTable(Format.TEXT, "id int", "name string");
    StoredTable json = new StoredTable(Format.OPENX, "id bigint", "title string", "added int");
    Files.writeString(table.addPartition(older, "2025-03-09", "a/b=%").resolve("f"), "1\1old\1x\n");
    Files.writeString(
        table.addPartition(json, "2025-03-10", PartitionValues.NULL).resolve("f"),
        "{\"id\":2,\"title\":\"new\",\"added\":7,\"day\":\"never\"}");

    assertThat(table.read(4, 2, 3, 1))
        .containsExactlyInAnyOrder(
            "['a/b=%', NULL, 2025-03-09, 'old']", "[NULL, 7, 2025-03-10, 'new']");
    assertThat(table.read(3)).containsExactlyInAnyOrder("[2025-03-09]", "[2025-03-10]");
    HiveTable copy = InstantiationUtil.clone(table.load());
    Value row = new Value();
    row.setChildren(5);
    copy.setPartitionValues(copy.partitions().getFirst(), row);
    assertThat(SampleValues.show(copy.columns(), row))
        .isEqualTo("[NULL, NULL, NULL, 2025-03-09, 'a/b=%']");
  }

  @Test
  void splitsDifferOnlyWhenFilesDo() throws Exception {
    StoredTable table = new StoredTable(Format.TEXT, "id int").create().file("a", "1\n");
    List<TableSplit> before = table.splits();

    assertThat(table.splits()).containsExactly(InstantiationUtil.clone(before.getFirst()));
    assertThat(table.file("a", "22\n").splits()).isNotEqualTo(before);
  }

  @Test
  void openXTakesStructsAndNearJsonButNoCutOffLine() throws IOException {
    String lines = "{\"ID\":1,\"geo\":{\"zip\":\"9\"}}\n{\"id\":2,\"ge\n{id:3,geo:{zip:'8'}}\n\n";
    StoredTable table =
        new StoredTable(Format.OPENX, "id bigint", "geo struct<zip:string>")
            .with("ignore.malformed.json", "true")
            .create()
            .file("a", lines);
    StoredTable mapped =
        new StoredTable(Format.OPENX, "key bigint", "geo struct<zip:string>")
            .with("mapping.key", "id")
            .create()
            .file("a", lines);

    for (StoredTable each : List.of(table, mapped)) {
      assertThat(each.read())
          .satisfiesExactly(
              row -> assertThat(row).isEqualTo("[1, ['9']]"),
              row ->
                  assertThat(row).startsWith("MALFORMED a, at byte 27").endsWith("{\"id\":2,\"ge"),
              row -> assertThat(row).isEqualTo("[3, ['8']]"),
              row -> assertThat(row).contains("a, at byte 60"));
    }
  }

  @Test
  void anySerdeAndInputFormatOnTheClassPathServes() throws IOException {
    StoredTable csv =
        new StoredTable(Format.CSV, "id int", "name string")
            .create()
            .file("a", "\"1\",\"a,b\"\nx,c\n");
    StoredTable sequence = new StoredTable(Format.SEQUENCE, "id int", "name string").create();
    try (SequenceFile.Writer writer =
        SequenceFile.createWriter(
            new Configuration(),
            SequenceFile.Writer.file(hadoopPath(sequence, "a")),
            SequenceFile.Writer.keyClass(BytesWritable.class),
            SequenceFile.Writer.valueClass(Text.class))) {
      writer.append(new BytesWritable(), new Text("7\1seven"));
    }

    assertThat(csv.read().getFirst()).isEqualTo("[1, 'a,b']");
    assertThat(csv.read().get(1)).startsWith("BAD_VALUE a, at byte 10: id: 'x'");
    assertThat(sequence.read()).containsExactly("[7, 'seven']");
  }

  @Test
  void parquetOfAnotherWriterIsMatchedByNameAndWidened() throws SQLException {
    StoredTable table =
        new StoredTable(
                Format.PARQUET,
                "id bigint",
                "missing string",
                "price decimal(12,4)",
                "at timestamp",
                "place struct<zip:string,extra:int>",
                "lists map<int,array<int>>")
            .splitEvery(20_000)
            .create();
    copy(
        table,
        """
        SELECT -19.99::DECIMAL(5,2) AS Price, range::INT AS id, 'x' AS unused,
          TIMESTAMP '2025-03-09 02:30:00.000001' AS "at", {city: 'c', zip: '9'} AS place,
          MAP {1: [2, NULL], 3: []} AS lists FROM range(10000)
        """);

    List<String> rows = table.read();
    assertThat(table.splits()).hasSizeGreaterThan(1);
    assertThat(rows).hasSize(10_000).doesNotHaveDuplicates();
    assertThat(rows.get(9999))
        .isEqualTo(
            "[9999, NULL, -19.9900, 2025-03-09T02:30:00.000001, ['9', NULL], {1=[2, NULL], 3=[]}]");
    assertThat(table.read(1)).hasSize(10_000).containsOnly("[NULL]");
  }

  @Test
  void parquetOfOlderWritersKeepsItsListsAndItsWallClock() throws IOException {
    StoredTable table =
        new StoredTable(
                Format.PARQUET,
                "bare array<int>",
                "two array<int>",
                "one array<struct<x:int>>",
                "at timestamp")
            .create();
    MessageType schema =
        MessageTypeParser.parseMessageType(
            """
            message old {
              repeated int32 bare;
              optional group two (LIST) { repeated int32 array; }
              optional group one (LIST) { repeated group array { required int32 x; } }
              optional int96 at;
            }
            """);
    Group full = new SimpleGroup(schema).append("bare", 1).append("bare", 2);
    full.addGroup("two").append("array", 3).append("array", 4);
    full.addGroup("one").addGroup("array").append("x", 5);
    full.add("at", new NanoTime(2_440_588, 1));
    try (ParquetWriter<Group> writer =
        ExampleParquetWriter.builder(hadoopPath(table, "a"))
            .withType(schema)
            .withExtraMetaData(Map.of("writer.time.zone", "Asia/Tokyo"))
            .build()) {
      writer.write(new SimpleGroup(schema));
      writer.write(full);
    }

    assertThat(table.read())
        .containsExactly(
            "[[], NULL, NULL, NULL]", "[[1, 2], [3, 4], [[5]], 1970-01-01T09:00:00.000000001]");
  }

  @Test
  void aBinaryFileThatIsCorruptOrDoesNotFitFailsTheJob() throws Exception {
    StoredTable narrow = new StoredTable(Format.PARQUET, "id tinyint").create();
    copy(narrow, "SELECT 300 AS id");

    assertThatThrownBy(narrow::read).hasMessageContainingAll("TABLE_MISMATCH", "rows", "id: '300'");
    for (Format format : List.of(Format.PARQUET, Format.ORC, Format.AVRO)) {
      StoredTable corrupt =
          new StoredTable(format, "id int").create().file("bad", "1\n2\n3\n4\n5\n6\n7\n");
      assertThatThrownBy(corrupt::read)
          .isInstanceOf(IngestionException.class)
          .hasMessageContaining("bad cannot be read");
    }
  }

  @ParameterizedTest
  @CsvSource({"ZLIB,false", "SNAPPY,true", "ZSTD,true"})
  void orcIsReadByNameOrElseByPosition(CompressionKind compression, boolean named)
      throws IOException {
    StoredTable table =
        new StoredTable(
                Format.ORC,
                "id bigint",
                "name string",
                "price decimal(5,2)",
                "at timestamp",
                "marks array<int>",
                "added int")
            .create();
    String types = "struct<%s:int,%s:string,%s:decimal(5,2),%s:timestamp,%s:array<int>>";
    TypeDescription schema =
        TypeDescription.fromString(
            named
                ? types.formatted("ID", "name", "price", "at", "marks")
                : types.formatted("_col0", "_col1", "_col2", "_col3", "_col4"));
    VectorizedRowBatch batch = schema.createRowBatch();
    batch.size = 1;
    ((BytesColumnVector) batch.cols[1]).setRef(0, "代号".getBytes(UTF_8), 0, 6);
    ((DecimalColumnVector) batch.cols[2]).set(0, HiveDecimal.create("-9.5"));
    ((TimestampColumnVector) batch.cols[3])
        .set(0, java.sql.Timestamp.valueOf("1960-03-09 14:05:06.789000001"));
    ((ListColumnVector) batch.cols[4]).lengths[0] = 2;
    ((LongColumnVector) ((ListColumnVector) batch.cols[4]).child).vector[1] = 5;
    try (Writer writer =
        OrcFile.createWriter(
            hadoopPath(table, "a"),
            OrcFile.writerOptions(new Configuration()).setSchema(schema).compress(compression))) {
      for (int id = 0; id < 2000; id++) {
        ((LongColumnVector) batch.cols[0]).vector[0] = id;
        writer.addRowBatch(batch);
      }
    }

    assertThat(table.read())
        .hasSize(2000)
        .endsWith("[1999, '代号', -9.50, 1960-03-09T14:05:06.789000001, [0, 5], NULL]");
    assertThat(table.splitEvery(100).read(2, 0)).hasSize(2000).endsWith("[-9.50, 1999]");
  }

  @Test
  void anAvroTableTakesItsColumnsAndDefaultsFromItsSchema(@TempDir Path folder) throws IOException {
    String older =
        """
        {"type": "record", "name": "r", "fields": [{"name": "Id", "type": "int"},
          {"name": "at", "type": {"type": "long", "logicalType": "timestamp-millis"}}]}
        """;
    String newer =
        older.replace(
            "}}]}", "}}, {\"name\": \"kind\", \"type\": \"string\", \"default\": \"new\"}]}");
    Path url = Files.writeString(folder.resolve("r.avsc"), newer);
    StoredTable table =
        new StoredTable(Format.AVRO).with("avro.schema.url", "file:" + url).create();
    Schema schema = new Schema.Parser().parse(older);
    Path file = table.folder().resolve("a");
    try (DataFileWriter<Object> writer = new DataFileWriter<>(new GenericDatumWriter<>())) {
      writer.setMeta("writer.time.zone", "Asia/Tokyo").create(schema, file.toFile());
      writer.append(new GenericRecordBuilder(schema).set("Id", 1).set("at", 0L).build());
    }

    assertThat(table.load().columns().getFieldNames()).containsExactly("id", "at", "kind");
    assertThat(table.read()).containsExactly("[1, 1970-01-01T09:00:00, 'new']");
    byte[] whole = Files.readAllBytes(file);
    for (int cut : new int[] {1, 17, 19}) {
      Files.write(file, Arrays.copyOf(whole, whole.length - cut));
      assertThatThrownBy(table::read).hasMessageContaining("a cannot be read");
    }
  }

  @Test
  void aTableThatIsNotItsFilesIsRefused() {
    StoredTable view = new StoredTable(Format.TEXT, "id int");
    view.definition.setTableType("VIRTUAL_VIEW");
    view.definition.getParameters().clear();

    assertThatThrownBy(new StoredTable(Format.TEXT, "id int")::load)
        .hasMessageContainingAll("TABLE_MISMATCH", "does not exist");
    assertThatThrownBy(view.create()::load).hasMessageContainingAll("TABLE_MISMATCH", "a view");
    assertThatThrownBy(new StoredTable(Format.UNKNOWN, "id int").create()::load)
        .hasMessageContainingAll(
            "TABLE_MISMATCH", "com.example.NoSuchSerDe is not on the class path");
  }

  private static org.apache.hadoop.fs.Path hadoopPath(StoredTable table, String file) {
    return new org.apache.hadoop.fs.Path(table.definition.getSd().getLocation(), file);
  }

  private static void copy(StoredTable table, String query) throws SQLException {
    Properties offline = new Properties();
    offline.setProperty("autoinstall_known_extensions", "false");
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:", offline);
        Statement statement = duckDb.createStatement()) {
      statement.execute(
          "COPY (%s) TO '%s' (FORMAT parquet, ROW_GROUP_SIZE 2048)"
              .formatted(query, table.folder().resolve("rows")));
    }
  }
}
