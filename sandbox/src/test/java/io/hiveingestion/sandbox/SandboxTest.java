package io.hiveingestion.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.jar.JarFile;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.api.Database;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.SerDeInfo;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class SandboxTest {
  @TempDir static Path folder;
  private static Sandbox sandbox;
  private static Topics topics;
  private static TableReader reader;

  @BeforeAll
  static void start() {
    sandbox = Sandbox.startWithHdfs(folder);
    topics = new Topics(sandbox.bootstrapServers());
    reader = new TableReader(sandbox.metastoreUri());
  }

  @AfterAll
  static void stop() {
    reader.close();
    topics.close();
    sandbox.close();
    assertThat(ProcessHandle.current().children()).isEmpty();
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void serversListenOnLoopbackOnly() {
    assertThat(ProcessHandle.current().children())
        .hasSize(3)
        .allSatisfy(
            server -> assertThat(ListeningSockets.hostsOf(server)).containsOnly("127.0.0.1"));
  }

  @Test
  void dataOutlivesARestartAndSamplesLoadOnce() throws Exception {
    Samples.load(topics);
    createTable("kept", List.of(column("id", "int")), List.of());

    sandbox.kafka().stop();
    sandbox.metastore().stop();
    assertThatThrownBy(() -> reader.exists("default.kept"))
        .hasMessageContaining(sandbox.metastoreUri());
    sandbox.metastore().start();
    sandbox.kafka().start();

    assertThat(reader.exists("default.kept")).isTrue();
    assertThat(reader.exists("default.other")).isFalse();
    assertThat(topics.endOffsets("orders", 1)).containsExactly(5L);
    Samples.load(topics);
    assertThat(topics.endOffsets("orders", 1)).containsExactly(5L);
  }

  @Test
  void sampleTablesLoadOnceAndTakeRowsOnAnyStorage() throws Exception {
    reader
        .client()
        .create_database(new Database("dim", null, sandbox.hdfsUri() + "/dim", Map.of()));

    Samples.loadTables(sandbox.metastoreUri());
    Samples.loadTables(sandbox.metastoreUri());
    Samples.addProduct(sandbox.metastoreUri(), "p2", "Ada");

    assertThat(reader.lines("dim.products"))
        .containsExactlyInAnyOrder("Bill\1Bill\0019.22\00120211122\0011122\0012021\1hh", "p2\1Ada");
    assertThat(reader.lines("raw.people")).hasSize(5);
    assertThat(reader.lines("clean.people")).hasSize(1);
    assertThat(reader.client().get_fields("raw", "people"))
        .extracting(FieldSchema::getName)
        .containsExactly("id", "name", "age", "loc");
  }

  @Test
  void theExamplesFunctionIsCopiedOverAnOlderJar() throws Exception {
    String examples = sandbox.hdfsUri() + "/examples";

    Samples.copyFunctionsTo(examples + "/functions.jar");
    Samples.copyFunctionsTo(examples + "/functions.jar");

    try (VisibleFiles files = new VisibleFiles(Map.of());
        JarFile jar = new JarFile(files.in(examples).getFirst().toFile())) {
      assertThat(jar.getEntry("example/ToJson.class")).isNotNull();
    }
  }

  @Test
  void kafkaTakesTwentyMegabytesAndRefusesMuchMore() {
    topics.create("large", 1);

    topics.send("large", List.of("x".repeat(20 << 20)));

    assertThatThrownBy(() -> topics.send("large", List.of("x".repeat(22 << 20))))
        .hasMessageContaining("RecordTooLarge");
    assertThat(topics.endOffsets("large", 1)).containsExactly(1L);
  }

  @Test
  void kafkaCommitsTransactions() throws Exception {
    topics.create("transactional", 1);
    Map<String, Object> settings =
        Map.of("bootstrap.servers", sandbox.bootstrapServers(), "transactional.id", "test");
    try (var producer =
        new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
      producer.initTransactions();
      producer.beginTransaction();
      assertThat(producer.send(new ProducerRecord<>("transactional", "a")).get().offset()).isZero();
      producer.commitTransaction();
    }
  }

  @Test
  void readerSeesOnlyVisibleFilesOfListedPartitions() throws Exception {
    Table table =
        createTable(
            "events",
            List.of(column("id", "int"), column("added", "string"), column("never", "bigint")),
            List.of(column("city", "string"), column("hr", "int")));
    Path local = sandbox.warehouse().resolve("events/city=北京%3A/hr=99");
    addPartition(table, "file:" + local, "it's", "07");
    writeParquet(local.resolve("old"), "SELECT 1 AS id");
    writeParquet(local.resolve("new"), "SELECT 'b' AS added, 2 AS id");
    writeParquet(local.resolve(".hidden"), "SELECT 3 AS id");
    writeParquet(local.resolve("_hidden"), "SELECT 4 AS id");
    writeParquet(local.resolveSibling("hr=1/unlisted"), "SELECT 5 AS id");
    String remote = sandbox.hdfsUri() + "/events";
    addPartition(table, remote, "x", "__HIVE_DEFAULT_PARTITION__");
    writeParquetToHdfs(remote + "/visible", "SELECT 6 AS id");
    writeParquetToHdfs(remote + "/_hidden", "SELECT 7 AS id");

    assertThat(reader.partitionNames("default.events")).hasSize(2);
    assertThat(reader.query("default.events", "FROM t ORDER BY id"))
        .containsExactly(
            Arrays.asList(1, null, null, "it's", 7),
            Arrays.asList(2, "b", null, "it's", 7),
            Arrays.asList(6, null, null, "x", null));
  }

  @Test
  void readerKnowsTheColumnsOfATableWithNoFiles() throws Exception {
    String nested = "struct<price:decimal(10,2),tags:map<string,array<binary>>>";
    createTable("plain", List.of(column("item", nested)), List.of());

    assertThat(reader.query("default.plain", "SELECT item.price + 1 FROM t")).isEmpty();

    writeParquet(
        sandbox.warehouse().resolve("plain/file"), "SELECT {price: 1, tags: ['a']} AS item");
    assertThat(reader.query("default.plain", "SELECT item.price, item.tags FROM t"))
        .containsExactly(List.of(1, List.of("a")));
    assertThat(reader.bytes("default.plain"))
        .isEqualTo(Files.size(sandbox.warehouse().resolve("plain/file")));
  }

  private static FieldSchema column(String name, String type) {
    return new FieldSchema(name, type, null);
  }

  private static Table createTable(String name, List<FieldSchema> columns, List<FieldSchema> keys)
      throws Exception {
    StorageDescriptor storage = new StorageDescriptor();
    storage.setCols(columns);
    storage.setSerdeInfo(new SerDeInfo());
    Table table = new Table();
    table.setDbName("default");
    table.setTableName(name);
    table.setSd(storage);
    table.setPartitionKeys(keys);
    reader.client().create_table(table);
    return table;
  }

  private static void addPartition(Table table, String location, String... values)
      throws Exception {
    StorageDescriptor storage = table.getSd().deepCopy();
    storage.setLocation(location);
    reader
        .client()
        .add_partition(
            new Partition(
                List.of(values), table.getDbName(), table.getTableName(), 0, 0, storage, Map.of()));
  }

  private static void writeParquet(Path file, String select) throws Exception {
    Files.createDirectories(file.getParent());
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duckDb.createStatement()) {
      statement.execute("COPY (%s) TO '%s' (FORMAT parquet)".formatted(select, file));
    }
  }

  private static void writeParquetToHdfs(String uri, String select) throws Exception {
    Path local = folder.resolve("upload");
    writeParquet(local, select);
    var target = new org.apache.hadoop.fs.Path(uri);
    try (var out = target.getFileSystem(new Configuration()).create(target)) {
      Files.copy(local, out);
    }
  }
}
