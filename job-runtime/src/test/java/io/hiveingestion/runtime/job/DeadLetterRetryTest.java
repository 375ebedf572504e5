package io.hiveingestion.runtime.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hiveingestion.crds.status.Retry;
import io.hiveingestion.runtime.Ingestion;
import io.hiveingestion.runtime.Outcome;
import io.hiveingestion.runtime.TestSpec;
import io.hiveingestion.runtime.WatchedWarehouse;
import io.hiveingestion.runtime.hive.HadoopWarehouse;
import io.hiveingestion.runtime.hive.Warehouse;
import io.hiveingestion.runtime.plan.Plan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.flink.util.FileUtils;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DeadLetterRetryTest extends HourlyTable {
  @Test
  void anHourOfAWrongTypeIsRecoveredByOneEdit() throws IOException {
    ingestion.spec.columns("id BOOLEAN", "ts TIMESTAMP");
    sent = 1;
    startAt("10:00");
    for (int commit = 0; commit < 6; commit++) {
      job.after(Duration.ofMinutes(10)).ingest(many(600));
    }
    job.ingest("junk");
    assertThat(job.progress().warnings()).isNotEmpty();

    ingestion.spec.columns("id INT", "ts TIMESTAMP").with("deadLetters.retryId", "as-int");
    startAt("11:02").holdsChores = true;
    job.ingest("{\"id\":1,\"ts\":\"2025-03-09 11:02\"}");
    assertThat(job.progress().retry()).isEqualTo(new Retry("as-int", false, 0, 0));
    assertThat(job.progress().completeThrough()).isNull();
    job.holdsChores = false;
    job.doChores().commit();

    assertEachRowOnce();
    assertThat(ingestion.queryDeadLetters("SELECT decode(record_value), kafka_offset FROM t"))
        .containsExactly("junk|3600");
    assertThat(job.progress().retry()).isEqualTo(new Retry("as-int", true, 3601, 3600));
    assertThat(job.progress().warnings()).isEmpty();
    assertThat(isFinished(10)).isTrue();
    assertThat(dataFiles(folder(10))).hasSize(1);
    assertAuditPasses();

    startAt("11:03").commit();
    assertEachRowOnce();
    assertThat(job.progress().retry().records()).isEqualTo(3601);
  }

  @Test
  void aRetriedRecordKeepsItsKeyHeadersAndPlace() {
    ingestion =
        new Ingestion(
            TestSpec.of("{name: id, type: INT, path: wrong}").with("timeZone", "Asia/Tokyo"));
    Ingestion.TOPICS.sendRecords(
        List.of(
            new ProducerRecord<>(
                ingestion.topic,
                0,
                Outcome.KAFKA_TIME,
                "k".getBytes(UTF_8),
                "{\"id\":7}".getBytes(UTF_8),
                List.of(
                    new RecordHeader("h", "v".getBytes(UTF_8)), new RecordHeader("none", null)))));
    startAt(Instant.now()).read(0, 1).commit();

    ingestion
        .spec
        .columns(
            "id INT",
            "{name: k, type: STRING, metadata: key}",
            "{name: h, type: 'MAP<STRING,STRING>', metadata: headers}",
            "{name: o, type: BIGINT, metadata: offset}",
            "{name: sent, type: BIGINT, metadata: timestamp}")
        .with("deadLetters.retryId", "path");
    stop();

    assertThat(ingestion.run().rows()).isEqualTo(1);
    assertThat(ingestion.query("FROM t"))
        .containsExactly("7|k|{h=v, none=NULL}|0|" + Outcome.KAFKA_TIME);
    assertThat(ingestion.queryDeadLetters("FROM t")).isEmpty();
    assertAuditPasses();
  }

  @Test
  void aLetterWhoseRecordWasReadAgainIsNotRetried() {
    ingestion.spec.columns("id INT", "{name: ts, type: TIMESTAMP, path: wrong}");
    startAt(Instant.now()).ingest(records("10:10"));

    ingestion
        .spec
        .columns("id INT", "ts TIMESTAMP")
        .with("source.kafka.reset", "{id: again, startFrom: earliest}");
    startAt(Instant.now()).read(0, 1).commit();
    ingestion.spec.with("deadLetters.retryId", "too");
    startAt(Instant.now()).commit();

    assertThat(job.progress().retry()).isEqualTo(new Retry("too", true, 1, 0));
    assertEachRowOnce();
  }

  @Test
  void theLettersOfAnEarlierTableAreNotRetriedIntoOneThatReadsTheirRecords() throws Exception {
    ingestion.spec.columns("id INT", "{name: ts, type: TIMESTAMP, path: wrong}");
    startAt(Instant.now()).ingest(records("10:10"));
    stop();
    Path folder = ingestion.folder();
    Ingestion.TABLES.client().drop_table("tests", ingestion.topic, true);
    FileUtils.deleteDirectory(folder.toFile());

    ingestion.spec.columns("id INT", "ts TIMESTAMP").with("deadLetters.retryId", "afresh");
    startAt(Instant.now()).read(0, 1).commit();

    assertThat(job.progress().retry()).isEqualTo(new Retry("afresh", true, 1, 0));
    assertEachRowOnce();
  }

  @Test
  void aLetterThatIsFilteredNowStaysForTheNextRetry() {
    ingestion.spec.columns("id INT", "{name: ts, type: TIMESTAMP, path: wrong}");
    startAt(Instant.now()).ingest(records("10:10", "10:11"));

    ingestion
        .spec
        .columns("id INT", "ts TIMESTAMP")
        .with("where", "id > 1")
        .with("deadLetters.retryId", "one");
    assertThat(startAt(Instant.now()).commit().progress().retry())
        .isEqualTo(new Retry("one", true, 2, 1));
    ingestion.spec.with("where", "id > 0").with("deadLetters.retryId", "two");
    assertThat(startAt(Instant.now()).commit().progress().retry())
        .isEqualTo(new Retry("two", true, 1, 1));

    assertEachRowOnce();
    assertAuditPasses();
  }

  @Test
  void aDayThatWasMovedElsewhereIsLeftAlone(@TempDir Path kept) throws Exception {
    startAt(Instant.now()).ingest("junk").after(Duration.ofDays(2)).commit();
    String table = ingestion.topic + "_dead_letters";
    Partition day = Ingestion.TABLES.client().get_partitions("tests", table, (short) 1).getFirst();
    Path file = dataFiles(Path.of(day.getSd().getLocation().replace("file:", ""))).getFirst();
    Path moved = Files.move(file, kept.resolve(file.getFileName()));
    day.getSd().setLocation("file:" + kept);
    Ingestion.TABLES.client().alter_partition("tests", table, day);

    ingestion.spec.with("deadLetters.retryId", "all");
    startAt(Instant.now()).commit();

    assertThat(job.progress().retry()).isEqualTo(new Retry("all", true, 0, 0));
    assertThat(moved).exists();
  }

  /** The simulation has every other moment. */
  @ParameterizedTest
  @ValueSource(strings = {"createIfAbsent", "move", "delete"})
  void aCrashInARetryLosesAndDoublesNothing(String fatalCall) {
    ingestion.spec.columns("id TINYINT", "ts TIMESTAMP");
    startAt("10:20").ingest(many(150)).ingest(many(10)).ingest("junk");
    ingestion.spec.columns("id INT", "ts TIMESTAMP").with("deadLetters.retryId", "wider");
    stop();

    AtomicBoolean armed = new AtomicBoolean();
    Plan plan = ingestion.spec.plan();
    Warehouse warehouse =
        new WatchedWarehouse(
            new HadoopWarehouse(plan.spec().hive(), false),
            (method, arguments, done) -> {
              boolean ofTheRetry =
                  !method.equals("delete") || arguments[0].toString().contains("_dead_letters");
              if (armed.get() && done && method.equals(fatalCall) && ofTheRetry) {
                throw new IllegalStateException("crash");
              }
            });
    job = new CrankedJob(ingestion, at("10:30"), Launch.begin(plan, warehouse));
    armed.set(true);
    assertThatThrownBy(job::doChores).hasMessage("crash");

    startAt("10:31").commit();

    assertEachRowOnce();
    assertThat(ingestion.queryDeadLetters("SELECT decode(record_value) FROM t"))
        .containsExactly("junk");
    assertAuditPasses();
  }

  @Test
  void aDayOfDeadLettersGoesOnceItsRetentionHasPassed() {
    ingestion.spec.with("deadLetters.retention", "2d");
    startAt(Instant.now()).ingest("junk", "more junk").ingest(records("10:10"));
    String day = Ingestion.TABLES.partitionNames(ingestion.table + "_dead_letters").getFirst();
    Instant end =
        LocalDate.parse(day.substring(3)).plusDays(1).atStartOfDay().toInstant(ZoneOffset.UTC);

    startAt(end.plus(Duration.ofDays(2)).minusSeconds(60)).commit();
    assertThat(ingestion.queryDeadLetters("FROM t")).hasSize(2);
    job.after(Duration.ofHours(2)).commit().after(Duration.ofHours(2)).commit();

    assertThat(Ingestion.TABLES.partitionNames(ingestion.table + "_dead_letters")).isEmpty();
    assertThat(Path.of(ingestion.folder() + "_dead_letters"))
        .isDirectoryNotContaining("glob:**/dt=*");
    assertThat(Path.of(ingestion.folder() + "_dead_letters", "_open", day)).doesNotExist();
    assertEachRowOnce();
    assertAuditPasses();
    assertThat(ingestion.audit().facts()).anyMatch(fact -> fact.endsWith("2 have expired"));
  }

  private void assertAuditPasses() {
    Ingestion.Audited audit = ingestion.audit();
    assertThat(audit.problems()).isEmpty();
    assertThat(audit.differences()).isEmpty();
  }
}
