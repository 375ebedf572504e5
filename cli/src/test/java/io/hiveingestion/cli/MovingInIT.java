package io.hiveingestion.cli;

import static io.hiveingestion.cli.Servers.SANDBOX;
import static io.hiveingestion.cli.Servers.TABLES;
import static io.hiveingestion.cli.Servers.TOPICS;
import static io.hiveingestion.cli.Servers.write;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.hiveingestion.crds.spec.HiveSpec;
import io.hiveingestion.runtime.hive.FlinkSettings;
import io.hiveingestion.runtime.query.FlinkCatalog;
import io.hiveingestion.sandbox.FileStates;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.catalog.hive.HiveCatalog;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.SerDeInfo;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** From a stock Flink SQL job, as docs/moving-in.md tells it. */
class MovingInIT {
  private int sent;

  @Test
  void aFlinkJobsTableGoesOnWithNoGapAndNoDuplicate(@TempDir Path savepoints) throws Exception {
    TOPICS.create("visits", 2);
    send("10:10", "10:20", "11:10", "11:20");
    JobClient flink = startFlink();
    await().atMost(Duration.ofMinutes(2)).until(() -> TOPICS.committed("flink-visits") == sent);
    flink
        .stopWithSavepoint(false, savepoints.toUri().toString(), SavepointFormatType.DEFAULT)
        .get();
    Path folder =
        Path.of(TABLES.table("default.visits").getSd().getLocation().replace("file:", ""));
    Map<Path, String> flinksFiles = FileStates.below(folder);
    assertThat(TABLES.partitionNames("default.visits")).containsExactly("dt=2025-03-09/hr=10");
    assertThat(flinksFiles.keySet()).anyMatch(file -> file.getParent().endsWith("hr=11"));

    send("10:30", "11:30", "12:10", "12:20", "12:30", "12:40", "12:50", "12:55");
    assertThat(run("").err()).contains("spec.source.kafka.startFrom: is missing");
    assertThat(run("startFrom: group").result()).contains("8 records, 8 rows");

    assertThat(
            TABLES.query(
                "default.visits",
                "SELECT hr, list(id ORDER BY id)::VARCHAR FROM t GROUP BY hr ORDER BY hr"))
        .hasToString("[[10, [1, 2, 5]], [11, [3, 4, 6]], [12, [7, 8, 9, 10, 11, 12]]]");
    assertThat(folder.resolve("dt=2025-03-09/hr=11/_SUCCESS")).exists();
    assertThat(FileStates.below(folder)).containsAllEntriesOf(flinksFiles);
    assertThat(Call.of("audit", resource("")).result()).contains("4 skipped by startFrom");
    await().until(() -> TOPICS.committed("flink-visits") == sent);
  }

  @Test
  void validateNamesAView() throws Exception {
    TOPICS.create("seen", 1);
    StorageDescriptor columns = new StorageDescriptor();
    columns.setCols(List.of(new FieldSchema("id", "int", null)));
    columns.setSerdeInfo(new SerDeInfo());
    String query = "SELECT 1 AS id";
    TABLES
        .client()
        .create_table(
            new Table(
                "seen",
                "default",
                "",
                0,
                0,
                0,
                columns,
                List.of(),
                Map.of(),
                query,
                query,
                "VIRTUAL_VIEW"));
    Path resource = write(Files.readString(resource("")).replace("visits", "seen"));

    assertThat(Call.of("validate", "--connect", resource).out())
        .contains("error: spec.sink.table", "It is a view.");
  }

  private static JobClient startFlink() {
    Map<String, String> settings =
        Map.of("parallelism.default", "1", "execution.checkpointing.interval", "300ms");
    HiveSpec hive = new HiveSpec(SANDBOX.metastoreUri(), null, Map.of());
    Configuration configuration = FlinkSettings.onLoopback(FlinkSettings.forHadoop(hive));
    settings.forEach(configuration::setString);
    configuration.setString("table.exec.hive.fallback-mapred-writer", "false");
    TableEnvironment flink = TableEnvironment.create(configuration);
    FlinkCatalog.use(flink, hive, (name, conf) -> new HiveCatalog(name, "default", conf, null));
    flink.executeSql(
        """
        CREATE TEMPORARY TABLE topic (id INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts - INTERVAL '5' SECOND)
        WITH ('connector' = 'kafka', 'topic' = 'visits', 'format' = 'json',
          'properties.bootstrap.servers' = '%s', 'properties.group.id' = 'flink-visits',
          'scan.startup.mode' = 'earliest-offset')
        """
            .formatted(SANDBOX.bootstrapServers()));
    flink.executeSql(
        """
        CREATE TABLE visits (id INT, dt STRING, hr STRING) PARTITIONED BY (dt, hr)
        WITH ('connector' = 'hive', 'hive.storage.file-format' = 'parquet',
          'partition.time-extractor.timestamp-pattern' = '$dt $hr:00:00',
          'sink.partition-commit.trigger' = 'partition-time', 'sink.partition-commit.delay' = '1 h',
          'sink.partition-commit.policy.kind' = 'metastore,success-file')
        """);
    JobClient job =
        flink
            .executeSql(
                "INSERT INTO visits SELECT id, DATE_FORMAT(ts, 'yyyy-MM-dd'), DATE_FORMAT(ts, 'HH') FROM topic")
            .getJobClient()
            .orElseThrow();
    await()
        .atMost(Duration.ofMinutes(2))
        .until(() -> !TABLES.partitionNames("default.visits").isEmpty());
    return job;
  }

  private static Call run(String start) throws IOException {
    return Call.of("run", resource(start), "--until-caught-up");
  }

  private static Path resource(String start) throws IOException {
    return write(
        """
        apiVersion: hiveingestion.io/v1alpha1
        kind: HiveIngestion
        metadata: {name: visits}
        spec:
          source:
            kafka: {bootstrapServers: "%s", topics: [visits], groupId: flink-visits, %s}
            columns: [{name: id, type: INT}, {name: ts, type: TIMESTAMP(3)}]
            eventTime: {column: ts, maxDelay: 5s}
          select: [id]
          sink:
            table: visits
            partitionBy: [{name: dt, timeFormat: yyyy-MM-dd}, {name: hr, timeFormat: HH}]
          timeZone: UTC
          hive: {metastoreUri: "%s"}
        """
            .formatted(SANDBOX.bootstrapServers(), start, SANDBOX.metastoreUri()));
  }

  /** With the next ids, to each Kafka partition in turn. */
  private void send(String... times) {
    TOPICS.sendRecords(
        Stream.of(times)
            .map(time -> "{\"id\":%d,\"ts\":\"2025-03-09 %s:00\"}".formatted(++sent, time))
            .map(json ->
                new ProducerRecord<byte[], byte[]>("visits", sent % 2, null, json.getBytes(UTF_8)))
            .toList());
  }
}
