package io.hiveingestion.runtime.job;

import static io.hiveingestion.runtime.Ingestion.SANDBOX;
import static io.hiveingestion.runtime.Ingestion.TABLES;
import static io.hiveingestion.runtime.Ingestion.TOPICS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.hiveingestion.runtime.Ingestion;
import io.hiveingestion.sandbox.FileStates;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.SerDeInfo;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Going on from where another job stopped, in the table that it leaves. */
class MovingInTest extends HourlyTable {
  private static final String PARQUET = "org.apache.hadoop.hive.ql.io.parquet.";

  @TempDir Path topicsDir;

  @Test
  void theFoldersOfConnectsHdfsSinkAreFinishedAndItsFilesLeftAlone() throws Exception {
    ingestion.send(records("10:10", "10:20", "11:10", "11:20"));
    Table table = existingTable("year", "month", "day", "hour");
    TABLES.client().create_table(table);
    connectCommits(table, "10", 0, 1);
    connectCommits(table, "11", 2, 2);
    Map<Path, String> connectsFiles = FileStates.below(topicsDir);
    ingestion
        .spec
        .with("sink.table", ingestion.topic)
        .with(
            "sink.partitionBy",
            "[{name: year, timeFormat: yyyy}, {name: month, timeFormat: MM}, {name: day, timeFormat: dd}, {name: hour, timeFormat: HH}]")
        .select("id")
        .with("source.kafka.startOffsets", "{%s: {0: 3}}".formatted(ingestion.topic));

    startAt("11:30").read(0, 1).commit();
    job.after(Duration.ofHours(1)).ingest(records("12:30")).after(Duration.ofHours(2)).commit();
    job.after(Duration.ofHours(2)).commit();

    assertThat(Ingestion.query("default." + ingestion.topic, "SELECT hour, id FROM t ORDER BY id"))
        .containsExactly("10|1", "10|2", "11|3", "11|4", "12|5");
    assertThat(connectFolder("11").resolve("_SUCCESS")).exists();
    assertThat(connectFolder("12").resolve("_SUCCESS")).exists();
    assertThat(FileStates.below(topicsDir)).containsAllEntriesOf(connectsFiles);
    assertThat(ingestion.audit().problems()).isEmpty();
  }

  @Test
  void aGroupIsTakenOnceItHasAllOffsetsAndNoMembers() throws Exception {
    ingestion = hourly(2);
    ingestion.sendTo(0, many(3)).sendTo(1, many(3));
    String group = "old-" + ingestion.topic;
    ingestion.spec.with("source.kafka.startFrom", "group").with("source.kafka.groupId", group);
    assertRefused(
        "startFrom: is group, and the group '%s' has no offset for T-0, T-1".formatted(group));

    try (KafkaConsumer<byte[], byte[]> member =
        new KafkaConsumer<>(
            Map.of(
                "bootstrap.servers",
                SANDBOX.bootstrapServers(),
                "group.id",
                group,
                "enable.auto.commit",
                false,
                "fetch.max.wait.ms",
                10),
            new ByteArrayDeserializer(),
            new ByteArrayDeserializer())) {
      member.subscribe(List.of(ingestion.topic));
      await()
          .atMost(Ingestion.PATIENCE)
          .pollInSameThread()
          .until(
              () -> member.poll(Duration.ofMillis(50)).isEmpty() && !member.assignment().isEmpty());
      member.commitSync(Map.of(kafkaPartition(0), new OffsetAndMetadata(2)));
      assertRefused("still has 1 member");
    }
    assertRefused("has no offset for T-1.");
    tell(group, 1, 4);
    assertRefused("is out of range for T-1 (at 4, where Kafka holds 0 to 3)");
    tell(group, 1, 1);

    startAt("11:00").read(0, 1).read(1, 2).commit();
    assertThat(ids()).containsExactly(3, 5, 6);

    stop();
    tell(group, 0, 0);
    ingestion.spec.with("source.kafka.reset", "{id: back, startFrom: group}");
    assertThat(ingestion.launch().takeover().stream().positions().byPartition().values())
        .containsExactly(0L, 3L);
  }

  @Test
  void offsetsMustNameEachPartitionAndLieInIt() throws Exception {
    ingestion = hourly(3);
    ingestion.sendTo(0, many(3));
    TOPICS
        .admin()
        .deleteRecords(Map.of(kafkaPartition(0), RecordsToDelete.beforeOffset(2)))
        .all()
        .get();

    startWith("startOffsets", "{T: {0: 1, 1: 1, 7: 0}, other: {0: 0}}");
    assertRefused(
        "spec.source.kafka.startOffsets: names other-0, T-7, which",
        "has no offset for T-2.",
        "T-0 (at 1, where Kafka holds 2 to 3), T-1 (at 1, where Kafka holds 0 to 0)");

    startWith("startOffsets", "{T: {0: 3, 1: 0, 2: 0}}");
    assertThat(ingestion.launch().takeover().stream().positions().sum()).isEqualTo(3);

    startWith("reset", "{id: back, startOffsets: {T: {0: 2}}}");
    assertRefused("spec.source.kafka.reset.startOffsets: has no offset for T-1, T-2.");

    startWith("reset", "{id: back, startOffsets: {T: {0: 2, 1: 0, 2: 0}}}");
    startAt("11:00").read(0, 1).commit();
    assertThat(ids()).containsExactly(3);
  }

  @ParameterizedTest
  @ValueSource(strings = {"transactional", "insert-only", "bucketed", "a view"})
  void aTableThatTakesNoPlainFilesIsRefusedByName(String kind) throws Exception {
    Table table = existingTable("dt", "hr");
    switch (kind) {
      case "transactional", "insert-only" -> {
        table.setTableType("MANAGED_TABLE");
        table.setParameters(
            Map.of("transactional", "true", "transactional_properties", "insert_only"));
      }
      case "bucketed" -> {
        table.getSd().setNumBuckets(4);
        table.getSd().setBucketCols(List.of("id"));
      }
      default -> {
        table.setTableType("VIRTUAL_VIEW");
        table.setViewOriginalText("SELECT 1 AS id");
        table.getSd().unsetLocation();
      }
    }
    TABLES.client().create_table(table);
    if (kind.equals("transactional")) {
      // A metastore without Hive's ORC classes makes a fully transactional table in no other way.
      table.setParameters(Map.of("transactional", "true"));
      TABLES.client().alter_table("default", ingestion.topic, table);
    }
    ingestion.spec.with("sink.table", ingestion.topic);
    String name = "default." + ingestion.topic;
    Table before = TABLES.table(name);

    assertRefused(
        "TABLE_MISMATCH", name, "It is " + kind.replace("insert-only", "transactional") + ".");

    assertThat(TABLES.table(name)).isEqualTo(before);
    assertThat(TABLES.exists(name + "_dead_letters")).isFalse();
    assertThat(FileStates.below(topicsDir)).isEmpty();
  }

  /** {@code T-} stands for the topic, here and in {@link #startWith}. */
  private void assertRefused(String... words) {
    assertThatThrownBy(ingestion::launch)
        .hasMessageContainingAll(
            Stream.of(words)
                .map(text -> text.replace("T-", ingestion.topic + "-"))
                .toArray(String[]::new));
  }

  private void startWith(String field, String yaml) {
    ingestion.spec.with("source.kafka." + field, yaml.replace("T:", ingestion.topic + ":"));
  }

  private TopicPartition kafkaPartition(int number) {
    return new TopicPartition(ingestion.topic, number);
  }

  private void tell(String group, int partition, long offset) throws Exception {
    TOPICS
        .admin()
        .alterConsumerGroupOffsets(
            group, Map.of(kafkaPartition(partition), new OffsetAndMetadata(offset)))
        .all()
        .get();
  }

  private Table existingTable(String... keys) {
    StorageDescriptor files = new StorageDescriptor();
    files.setCols(List.of(new FieldSchema("id", "int", null)));
    files.setLocation("file:" + topicsDir.resolve(ingestion.topic));
    files.setInputFormat(PARQUET + "MapredParquetInputFormat");
    files.setOutputFormat(PARQUET + "MapredParquetOutputFormat");
    files.setSerdeInfo(new SerDeInfo(null, PARQUET + "serde.ParquetHiveSerDe", Map.of()));
    Table table = new Table();
    table.setDbName("default");
    table.setTableName(ingestion.topic);
    table.setTableType("EXTERNAL_TABLE");
    table.setParameters(Map.of("EXTERNAL", "TRUE"));
    table.setSd(files);
    table.setPartitionKeys(
        Stream.of(keys).map(key -> new FieldSchema(key, "string", null)).toList());
    return table;
  }

  private Path connectFolder(String hour) {
    return topicsDir.resolve(ingestion.topic + "/year=2025/month=03/day=09/hour=" + hour);
  }

  /** Connect names a file for its topic, its Kafka partition, and its first and last offsets. */
  private void connectCommits(Table table, String hour, int first, int last) throws Exception {
    Path file =
        Files.createDirectories(connectFolder(hour))
            .resolve("%s+0+%010d+%010d.parquet".formatted(ingestion.topic, first, last));
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
        Statement sql = duckDb.createStatement()) {
      sql.execute(
          "COPY (SELECT (range + 1)::INT AS id FROM range(%d, %d)) TO '%s'"
              .formatted(first, last + 1, file));
    }
    StorageDescriptor files = table.getSd().deepCopy();
    files.setLocation("file:" + file.getParent());
    TABLES
        .client()
        .add_partition(
            new Partition(
                List.of("2025", "03", "09", hour),
                "default",
                ingestion.topic,
                0,
                0,
                files,
                Map.of()));
  }
}
