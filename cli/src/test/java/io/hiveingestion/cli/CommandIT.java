package io.hiveingestion.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.hiveingestion.sandbox.Samples;
import io.hiveingestion.sandbox.Sandbox;
import io.hiveingestion.sandbox.TableReader;
import io.hiveingestion.sandbox.Topics;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommandIT {
  @TempDir Path folder;

  @Test
  void aWrongResourceGetsAllItsProblemsAndNoStackTrace() throws Exception {
    Files.writeString(
        folder.resolve("wrong.yaml"),
        example().replace("topics:", "topic:").replace("type: DOUBLE", "type: DOUBEL"));

    try (Invocation run = new Invocation(folder, "run", "wrong.yaml")) {
      assertThat(run.exitCode()).isEqualTo(2);
      assertThat(run.out()).isEmpty();
      assertThat(run.err().lines())
          .containsExactly(
              "The resource has 2 problems:",
              "  spec.source.kafka.topic: is not a field. Did you mean 'topics'?",
              "  spec.source.columns[1].type: 'DOUBEL' is not a type. Did you mean 'DOUBLE'?");
    }
  }

  @Test
  void aServerThatDoesNotAnswerIsNamed() throws Exception {
    try (ServerSocket silent = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
      String address = "127.0.0.1:" + silent.getLocalPort();
      Files.writeString(
          folder.resolve("silent.yaml"),
          example().replace("kafka:9092", address).replace("metastore:9083", address));

      try (Invocation run = new Invocation(folder, "run", "silent.yaml");
          Invocation query = new Invocation(folder, "query", "silent.yaml", "SELECT 1")) {
        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(run.err().lines())
            .singleElement()
            .asString()
            .startsWith("Error: Kafka at " + address + " cannot be reached");
        assertThat(query.exitCode()).isEqualTo(1);
        assertThat(query.err().lines())
            .singleElement()
            .asString()
            .startsWith("Error: The metastore at thrift://" + address + " cannot be reached");
      }
    }
  }

  @Test
  void aRunShowsProgressAndCommitsWhenItIsStopped() throws Exception {
    try (Sandbox sandbox = Sandbox.start(Files.createDirectory(folder.resolve("sandbox")));
        Topics topics = new Topics(sandbox.bootstrapServers());
        TableReader tables = new TableReader(sandbox.metastoreUri())) {
      topics.create("orders", 1);
      topics.send(
          "orders",
          List.of(
              "{\"user_id\":\"São\",\"order_amount\":1,\"log_ts\":\"2020-06-29 16:00:00\"}", "{"));
      Files.writeString(
          folder.resolve("orders.yaml"),
          example()
              .replace("kafka:9092", sandbox.bootstrapServers())
              .replace("thrift://metastore:9083", sandbox.metastoreUri())
              .replace("[user_id, order_amount]", "[user_id, log_ts]")
              .replace(
                  "    partitionBy:\n",
                  "    commitInterval: 300d\n    partitionBy:\n      - {name: user_id}\n"));

      try (Invocation run = new Invocation(folder, "run", "orders.yaml")) {
        await()
            .atMost(Duration.ofMinutes(2))
            .untilAsserted(() ->
                assertThat(run.err()).contains("records/s   lag 0   rows 1   dead letters 1"));
        assertThat(tables.partitionNames("ods.orders")).isEmpty();

        run.interrupt();

        assertThat(run.exitCode()).isZero();
        assertThat(run.out())
            .startsWith(
                "ods.orders: 2 records, 1 row, 0 filtered, 0 control messages, 1 dead letter");
        assertThat(run.err().lines())
            .allMatch(
                line -> line.matches("Writing ods.orders at .*|.* records/s .*|Committing\\. .*"));
      }
      try (Invocation audit = new Invocation(folder, "audit", "orders.yaml")) {
        assertThat(audit.exitCode()).as(audit.out()).isZero();
        assertThat(audit.out()).contains("orders-0: committed to 2", "The audit passed.");
      }
      try (Invocation query =
          new Invocation(
              folder, "query", "orders.yaml", "SELECT user_id, log_ts FROM ods.orders")) {
        assertThat(query.exitCode()).isZero();
        assertThat(query.out()).containsPattern("São \\| 2020-06-29 16:00:00");
        assertThat(query.err()).isEmpty();
      }
      try (Invocation query =
          new Invocation(
              folder,
              "query",
              "orders.yaml",
              "SELECT reason, headers FROM ods.orders_dead_letters")) {
        assertThat(query.exitCode()).isZero();
        assertThat(query.out()).containsPattern("MALFORMED \\| +\\[] \\|");
      }
      Path file;
      try (Stream<Path> files = Files.walk(sandbox.warehouse().resolve("ods.db/orders/_open"))) {
        file = files.filter(Files::isRegularFile).findAny().orElseThrow();
      }
      Files.delete(file);
      try (Invocation audit = new Invocation(folder, "audit", "orders.yaml")) {
        assertThat(audit.exitCode()).isEqualTo(1);
        assertThat(audit.out())
            .contains(file.getFileName() + " was committed to an open partition, and is gone.");
      }
    }
  }

  @Test
  void theTarballRunsTheManualsBatchQueryForItsScheduledDay() throws Exception {
    try (Sandbox sandbox = Sandbox.start(Files.createDirectory(folder.resolve("sandbox")));
        TableReader tables = new TableReader(sandbox.metastoreUri())) {
      Samples.loadTables(sandbox.metastoreUri());
      String example = Files.readString(Path.of("../docs/batch.md")).split("```(yaml)?", -1)[1];
      Files.writeString(
          folder.resolve("batch.yaml"),
          example.replace("thrift://metastore:9083", sandbox.metastoreUri()));

      try (Invocation run =
          Tarball.unpackIn(folder)
              .invoke("run", "batch.yaml", "--scheduled-time", "2025-03-09T00:30")) {
        assertThat(run.exitCode()).as(run.err()).isZero();
      }

      assertThat(
              tables.query(
                  "clean.people_by_place", "SELECT dt, sum(people)::INT FROM t GROUP BY dt"))
          .containsExactly(List.of("2025-03-09", 4));
    }
  }

  @Test
  void theCommandSaysItsVersionOrElseWhichJavaItNeeds() throws Exception {
    Path launcher = Path.of("../bin/hive-ingest").toAbsolutePath();
    Path old = Files.createDirectories(folder.resolve("old/bin")).getParent();
    Files.copy(launcher, old.resolve("bin/java"), StandardCopyOption.COPY_ATTRIBUTES);
    Files.writeString(old.resolve("release"), "JAVA_VERSION=\"1.8.0_402\"\n");

    try (Invocation call = new Invocation(launcher, Map.of(), folder, "--version")) {
      assertThat(call.exitCode()).isZero();
      assertThat(call.out()).containsPattern("^hive-ingest \\d+\\.");
    }
    try (Invocation call =
        new Invocation(launcher, Map.of("JAVA_HOME", old.toString()), folder, "--version")) {
      assertThat(call.exitCode()).isOne();
      assertThat(call.err()).contains("needs Java 25", "1.8.0_402", "JAVA_HOME");
    }
  }

  @Test
  void theTarballsDemoPrintsEachExamplesRows() throws Exception {
    try (Invocation demo = Tarball.unpackIn(folder).invoke("demo")) {
      assertThat(demo.exitCode()).as(demo.err()).isZero();
      assertThat(demo.out().lines().map(line -> line.replace(" ", "")))
          .containsSubsequence(
              "|a1111|11.0|2020-06-29|12|",
              "|a1111|11.0|2020-06-29|12|",
              "|a1111|11.0|2020-06-29|12|",
              "|a1111|11.0|2020-06-29|12|",
              "|a1111|13.0|2020-06-29|12|",
              "5rowsinset");
      assertThat(demo.out())
          .contains(
              "ods.changes: 4 records, 4 rows",
              "ods.debezium_changes: 4 records, 4 rows",
              "clean.people: 5 records, 4 rows, 0 filtered, 0 control messages, 1 dead letter",
              "9.2200")
          .doesNotContain("from an earlier run");
    }
  }

  private static String example() throws IOException {
    return Files.readString(Path.of("../examples/kafka-hive.yaml"));
  }
}
