package io.hiveingestion.runtime.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.hiveingestion.crds.status.Counts;
import io.hiveingestion.runtime.Datasets;
import io.hiveingestion.runtime.Ingestion;
import io.hiveingestion.runtime.Outcome;
import io.hiveingestion.runtime.TestSpec;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** From real Kafka to tables that DuckDB reads through the real metastore. */
class IngestionTest {
  /** Case M1, in JSON. */
  @Test
  void badRecordsAreDeadLettersWithTheBytesThatWereSent() {
    Ingestion ingestion = new Ingestion(TestSpec.of("id INT"));
    List<byte[]> values =
        List.of(
            bytes("{\"id\":1}"),
            bytes("{\"id\":"),
            new byte[] {-1, -2, 0},
            bytes("{\"id\":2} x"),
            bytes("{\"id\":3}"));
    Ingestion.TOPICS.sendRecords(
        values.stream()
            .map(value ->
                new ProducerRecord<>(
                    ingestion.topic,
                    0,
                    Outcome.KAFKA_TIME,
                    new byte[] {7},
                    value,
                    List.of(new RecordHeader("h", new byte[] {-1}))))
            .toList());

    assertThat(ingestion.run()).isEqualTo(new Counts(5, 2, 0, 0, 3, 0, 0, 0));

    assertThat(ingestion.query("FROM t")).containsExactly("1", "3");
    assertThat(ingestion.queryDeadLetters("SELECT kafka_offset, hex(record_value) FROM t"))
        .containsExactlyElementsOf(
            IntStream.of(1, 2, 3)
                .mapToObj(offset ->
                    offset + "|" + HexFormat.of().withUpperCase().formatHex(values.get(offset)))
                .toList());
    assertThat(
            ingestion.queryDeadLetters(
                "SELECT DISTINCT topic, kafka_partition, kafka_time, hex(record_key), headers[1].key, hex(headers[1].value), reason FROM t"))
        .containsExactly(ingestion.topic + "|0|2025-03-09 14:05:06.789|07|h|FF|MALFORMED");
  }

  @Test
  void aRowCanBeQueriedAfterOneCommitAndTheHourIsNotMarkedDone() throws Exception {
    LocalDateTime now = LocalDateTime.now(ZoneOffset.UTC);
    Ingestion ingestion = new Ingestion(TestSpec.of("id INT", "ts TIMESTAMP(3)").byHourOf("ts"));
    try (LocalJob job = ingestion.start()) {
      ingestion.send("{\"id\":1,\"ts\":\"" + now + "\"}");

      await()
          .atMost(Ingestion.PATIENCE)
          .untilAsserted(
              () -> assertThat(ingestion.query("SELECT id FROM t")).containsExactly("1"));
      assertThat(job.status().failure()).isEmpty();
    }
    String partition = "dt=%s/hr=%02d".formatted(now.toLocalDate(), now.getHour());
    assertThat(Ingestion.TABLES.partitionNames(ingestion.table)).containsExactly(partition);
    assertThat(ingestion.folder().resolve("_open/" + partition))
        .isDirectoryNotContaining("glob:**_SUCCESS");
    assertThat(ingestion.folder().resolve(partition)).doesNotExist();
    assertThat(
            Ingestion.TOPICS
                .admin()
                .listConsumerGroupOffsets("hive-ingestion-" + ingestion.table)
                .partitionsToOffsetAndMetadata()
                .get()
                .values())
        .singleElement()
        .satisfies(offset -> assertThat(offset.offset()).isEqualTo(1));
  }

  @Test
  void aRecordWithoutAnEventTimeIsFiledNowhere() {
    Ingestion ingestion =
        new Ingestion(TestSpec.of("id INT", "ts TIMESTAMP(3)").byHourOf("ts"))
            .send("{\"id\":1}", "{\"id\":2,\"ts\":null}", "{\"id\":3,\"ts\":\"soon\"}");

    ingestion.run();

    assertThat(Ingestion.TABLES.partitionNames(ingestion.table)).isEmpty();
    assertThat(ingestion.queryDeadLetters("SELECT reason, message[:3] FROM t"))
        .containsExactly("BAD_EVENT_TIME|ts:", "BAD_EVENT_TIME|ts:", "BAD_VALUE|ts:");
  }

  @ParameterizedTest(name = "on HDFS: {0}")
  @ValueSource(booleans = {false, true})
  void partitionValuesStayAsTheyWereSent(boolean onHdfs) throws Exception {
    Ingestion ingestion =
        new Ingestion(
                TestSpec.of("id INT", "shop STRING").with("sink.partitionBy", "[{name: shop}]"))
            .send(
                "{\"id\":1,\"shop\":\"a/b:c=d%\"}",
                "{\"id\":2,\"shop\":\"São Paulo\"}",
                "{\"id\":3,\"shop\":null}",
                "{\"id\":4,\"shop\":\"\"}",
                "{\"id\":5,\"shop\":\"../x\"}");
    if (onHdfs) {
      ingestion.spec.with("sink.location", Ingestion.SANDBOX.hdfsUri() + "/" + ingestion.topic);
    }

    assertThat(ingestion.run().nulledPartitionValues()).isEqualTo(1);
    ingestion.send("{\"id\":6,\"shop\":\"a/b:c=d%\"}").run();

    assertThat(ingestion.query("FROM t ORDER BY id"))
        .containsExactly("1|a/b:c=d%", "2|São Paulo", "3|NULL", "4|NULL", "5|../x", "6|a/b:c=d%");
    String table = Ingestion.TABLES.table(ingestion.table).getSd().getLocation();
    assertThat(Ingestion.TABLES.client().get_partitions("tests", ingestion.topic, (short) -1))
        .extracting(partition -> partition.getSd().getLocation().replace(table, ""))
        .containsExactlyInAnyOrder(
            "/shop=a%2Fb%3Ac%3Dd%25",
            "/shop=São Paulo", "/shop=__HIVE_DEFAULT_PARTITION__", "/shop=..%2Fx");
  }

  @Test
  void githubEventsGiveTheirKnownValues() throws IOException {
    Path events = Datasets.folder("github-events").resolve("events.jsonl.gz");
    Ingestion ingestion =
        new Ingestion(
            TestSpec.of(
                    "id BIGINT",
                    "type STRING",
                    "created_at TIMESTAMP(3)",
                    "{name: login, type: STRING, path: actor.login}",
                    "org ROW<id BIGINT, login STRING>",
                    "payload ROW<size INT, commits ARRAY<ROW<sha STRING, message STRING, author MAP<STRING,STRING>>>>",
                    "{name: raw_payload, type: STRING, path: payload}")
                .byHourOf("created_at")
                .with("runtime.parallelism", "2"),
            3);
    try (InputStream in = new GZIPInputStream(Files.newInputStream(events))) {
      ingestion.send(new String(in.readAllBytes(), UTF_8).lines().toArray(String[]::new));
    }

    assertThat(ingestion.run()).isEqualTo(new Counts(800, 800, 0, 0, 0, 0, 0, 0));

    assertThat(ingestion.query("SELECT dt, hr, count(*) FROM t GROUP BY ALL ORDER BY ALL"))
        .containsExactly(
            "2021-07-21|06|200", "2021-07-21|07|200", "2021-07-21|08|200", "2021-07-21|09|200");
    assertThat(
            ingestion.query(
                "SELECT count(DISTINCT id), count(DISTINCT login), count(org), sum(len(payload.commits)), sum(payload.size), sum((raw_payload->>'size')::INT) FROM t"))
        .containsExactly("800|573|226|680|1630|1630");
    assertThat(ingestion.query("SELECT type[:-6] || ' ' || count(*) FROM t GROUP BY type"))
        .containsExactlyInAnyOrder(
            "Push 425",
            "Create 103",
            "PullRequest 64",
            "Watch 58",
            "IssueComment 36",
            "PullRequestReview 28",
            "Delete 23",
            "Issues 21",
            "Fork 19",
            "PullRequestReviewComment 10",
            "Member 4",
            "Release 3",
            "CommitComment 2",
            "Gollum 2",
            "Public 2");
  }

  private static byte[] bytes(String text) {
    return text.getBytes(UTF_8);
  }
}
