package io.hiveingestion.runtime.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.hiveingestion.crds.status.Warning;
import io.hiveingestion.runtime.Ingestion;
import io.hiveingestion.runtime.hive.Storage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** When a partition is finished, and what it is then. */
class FinishTest extends HourlyTable {
  @Test
  void anHourOfCommitsFromFourWritersEndsAsOneFile() throws Exception {
    ingestion = hourly(4);
    int commits = 360;
    for (int partition = 0; partition < 4; partition++) {
      ingestion.sendTo(
          partition,
          records(
              IntStream.range(0, commits)
                  .mapToObj(commit -> "10:%02d".formatted(commit / 6))
                  .toArray(String[]::new)));
    }
    startAt("11:05");
    for (int commit = 0; commit < commits; commit++) {
      job.read(0, 1).read(1, 1).read(2, 1).read(3, 1).commit();
    }
    assertThat(dataFiles(openFolder(10))).hasSize(4 * commits);
    assertThat(isFinished(10)).isFalse();

    job.after(IDLE).commit();

    assertThat(isFinished(10)).isTrue();
    assertThat(dataFiles(folder(10))).hasSize(1);
    assertThat(partition(10).getSd().getLocation()).isEqualTo("file:" + folder(10));
    assertEachRowOnce();
    assertThat(ingestion.audit().problems()).isEmpty();

    job.after(Duration.ofMinutes(59)).commit();
    assertThat(dataFiles(openFolder(10))).hasSize(4 * commits);
    job.after(Duration.ofMinutes(1)).commit();
    assertThat(ingestion.folder().resolve("_open")).isEmptyDirectory();
    assertThat(job.stream().retired()).isEmpty();
    assertEachRowOnce();
  }

  @Test
  void anHourOfAnotherZoneIsFinishedWhenItEndsThere() {
    assertThat(ZoneId.systemDefault().getId()).isEqualTo("America/Denver");
    ingestion.spec.with("timeZone", "Asia/Shanghai");
    startAt("23:00")
        .ingest(
            "{\"ts\":\"2025-03-09T17:30:00Z\"}",
            "{\"ts\":1741541400000}",
            "{\"ts\":\"2025-03-10 01:30:00\"}");
    Path success = ingestion.folder().resolve("dt=2025-03-10/hr=01/_SUCCESS");

    job.ingest("{\"ts\":\"2025-03-09T18:00:59.999Z\"}");
    assertThat(success).doesNotExist();
    assertThat(completeThrough()).isEqualTo("2025-03-09T17:59:00Z");

    job.ingest("{\"ts\":\"2025-03-09T18:01:00Z\"}");
    assertThat(success).exists();
    assertThat(completeThrough()).isEqualTo("2025-03-09T18:00:00Z");
    assertThat(ingestion.query("SELECT ts, dt FROM t WHERE hr = '01'"))
        .hasSize(3)
        .containsOnly("2025-03-10 01:30:00|2025-03-10");
  }

  @Test
  void theLastHourOfAQuietTopicIsFinishedByAJobThatKeepsRunning() {
    ingestion = hourly(3);
    ingestion.spec.with("runtime.parallelism", "4").with("source.eventTime.idleTimeout", "2s");
    ingestion.sendTo(0, records("10:10", "10:40"));

    try (LocalJob running = ingestion.start()) {
      await().atMost(Ingestion.PATIENCE).until(() -> isFinished(10));
      assertThat(running.status().failure()).isEmpty();
    }
    assertEachRowOnce();
  }

  @Test
  void aBacklogHoldsItsHourOpenHoweverLongItTakesAndWhateverOneClockSays() {
    ingestion = hourly(2);
    ingestion.sendTo(0, records("10:05", "12:30", "12:30"));
    ingestion.sendTo(
        1, records("10:15", "12:05", "10:45", "10:59", "11:00", "11:01", "11:02", "12:30"));
    startAt("12:31").read(0, 3).commit();

    for (int read = 0; read < 6; read++) {
      job.after(IDLE.multipliedBy(2)).commit().read(1, 1).commit();
      assertThat(isFinished(10)).isFalse();
      assertThat(job.progress().heldBackBy()).isEqualTo(ingestion.topic + "-1");
    }
    job.read(1, 1).commit();

    assertThat(isFinished(10)).isTrue();
    assertThat(ingestion.query("SELECT id FROM t WHERE hr = '10' ORDER BY id"))
        .containsExactly("1", "4", "6", "7");
  }

  @Test
  void aKafkaPartitionThatIsBusyWithRecordsOfNoTimeIsIdle() {
    ingestion = hourly(2);
    ingestion.sendTo(1, "oops");
    startAt("12:00").ingest(records("10:10")).ingest(records("11:30"));
    ingestion.sendTo(1, "oops");

    job.after(IDLE).read(1, 1).commit();

    assertThat(isFinished(10)).isTrue();
  }

  @Test
  void aPartitionOfTheFarFutureDoesNotWeighTheLogDown() {
    startAt("12:00").ingest("{\"id\":1,\"ts\":\"2099-01-01 00:00:00\"}");

    assertThat(ids()).containsExactly(1);
    assertThat(job.stream().open()).isEmpty();
    assertThat(completeThrough()).isNull();
  }

  @Test
  void aRunThatStopsWhenCaughtUpFinishesABackfillThoughTheTopicIsBusy() {
    startAt("15:00").ingest(records("14:59")).ingest(records("10:10"));
    ingestion.sendTo(0, records("15:20"));

    startAt("15:20").conclude();

    assertThat(isFinished(10)).isTrue();
  }

  @Test
  void aFileThatIsGoneKeepsSuccessAwayUntilItsLossIsAccepted() throws Exception {
    startAt("12:00").ingest(records("10:10")).ingest(records("10:20"));
    Path file = dataFiles(openFolder(10)).getFirst();
    Files.delete(file);

    job.ingest(records("11:30"));
    assertThat(isFinished(10)).isFalse();
    assertThat(job.progress().warnings())
        .singleElement()
        .extracting(Warning::message)
        .asString()
        .contains(file + " was committed, and is gone", openFolder(10) + "/_SUCCESS");

    Files.createFile(openFolder(10).resolve("_SUCCESS"));
    job.after(Duration.ofMinutes(1)).commit().after(Duration.ofHours(1)).commit();
    assertThat(ids()).containsExactly(2, 3);
    assertThat(openFolder(10)).doesNotExist();
    assertThat(ingestion.audit().differences()).singleElement().asString().contains("1 row fewer");
  }

  @Test
  void aLateRowJoinsItsFinishedHourAndIsCounted() throws Exception {
    startAt("13:00").ingest(records("10:10")).ingest(records("10:30")).ingest(records("12:59"));
    List<Path> merged = dataFiles(folder(10));

    job.ingest(records("10:20"));

    assertThat(dataFiles(folder(10))).hasSize(2).containsAll(merged);
    assertThat(isFinished(10)).isTrue();
    assertThat(job.progress().counts().late()).isEqualTo(1);
    assertEachRowOnce();
  }

  @Test
  void aBackfilledHourWaitsUntilItsRowsHaveStopped() {
    startAt("15:00").ingest(records("14:59")).ingest(records("10:10"));
    job.after(IDLE.minusMinutes(1)).ingest(records("10:20"));
    ingestion.sendTo(0, records("14:59", "10:30"));

    job.after(IDLE).read(0, 1).commit();
    assertThat(isFinished(10)).as("with a backlog").isFalse();
    job.read(0, 1).commit().after(IDLE.minusMinutes(1)).commit();
    assertThat(isFinished(10)).isFalse();
    job.after(Duration.ofMinutes(1)).commit();

    assertThat(isFinished(10)).isTrue();
    assertThat(job.progress().counts().late()).isZero();
    assertEachRowOnce();
  }

  @Test
  void rowsThatComeDuringTheMergeAreThereOnceAtEveryMoment() throws Exception {
    startAt("12:00").ingest(records("10:10")).ingest(records("10:20")).holdsChores = true;
    job.ingest(records("11:30"));
    job.chores.remove().run();
    assertEachRowOnce();
    ingestion.sendTo(0, records("10:30"));

    job.read(0, 1).commit();

    assertThat(isFinished(10)).isTrue();
    assertThat(dataFiles(folder(10))).hasSize(2);
    assertEachRowOnce();
  }

  @Test
  void tooManyDeadLettersHoldTimeEvenOverARestart() throws Exception {
    startAt("12:00").ingest(records("10:10"));
    job.ingest(
        Stream.concat(Stream.generate(() -> "oops").limit(100), Stream.of(records("11:30")))
            .toArray(String[]::new));
    assertThat(job.progress().warnings())
        .singleElement()
        .satisfies(
            warning -> assertThat(warning.kind()).isEqualTo(Warning.Kind.TOO_MANY_DEAD_LETTERS))
        .satisfies(warning ->
            assertThat(warning.message())
                .contains("100 of the last five minutes' 102", ingestion.table + "_dead_letters"));

    startAt("12:04").commit();
    assertThat(isFinished(10)).isFalse();
    assertThat(completeThrough()).isEqualTo(at("10:09").toString());

    job.after(Duration.ofMinutes(2)).commit();
    assertThat(isFinished(10)).isTrue();
    assertThat(job.progress().warnings()).isEmpty();
  }

  @Test
  void aDaysDeadLettersAreMergedToo() throws Exception {
    startAt(Instant.now()).ingest("oops").ingest("again").after(Duration.ofDays(2)).commit();

    Path day =
        Path.of(ingestion.folder() + "_dead_letters")
            .resolve(Ingestion.TABLES.partitionNames(ingestion.table + "_dead_letters").getFirst());
    assertThat(dataFiles(day)).hasSize(1);
    assertThat(ingestion.queryDeadLetters("SELECT decode(record_value) FROM t"))
        .containsExactly("oops", "again");
  }

  @ParameterizedTest(name = "compaction: {0}")
  @ValueSource(booleans = {true, false})
  void withVisibilityFinishAPartitionAppearsWhole(boolean compaction) throws Exception {
    ingestion
        .spec
        .with("sink.visibility", "finish")
        .with("sink.compaction", String.valueOf(compaction));
    startAt("12:00").ingest(records("10:10")).ingest(records("10:20")).holdsChores = true;
    job.ingest(records("11:30"));
    assertThat(Ingestion.TABLES.partitionNames(ingestion.table)).isEmpty();
    assertThat(completeThrough()).isEqualTo(at("10:59").toString());
    assertThat(ingestion.audit().problems()).isEmpty();

    job.doChores();

    assertThat(ids()).containsExactly(1, 2);
    assertThat(isFinished(10)).isTrue();
    assertThat(dataFiles(folder(10))).hasSize(compaction ? 1 : 2);
    assertThat(completeThrough()).isEqualTo(at("11:29").toString());
  }

  @Test
  void withoutCompactionFilesGoStraightToTheirFolder() throws Exception {
    ingestion.spec.with("sink.compaction", "false");
    startAt("12:00").ingest(records("10:10")).ingest(records("10:20"));
    List<Path> files = dataFiles(folder(10));
    assertThat(isFinished(10)).isFalse();

    job.ingest(records("11:30"));

    assertThat(isFinished(10)).isTrue();
    assertThat(dataFiles(folder(10))).hasSize(2).isEqualTo(files);
    assertThat(openFolder(10)).doesNotExist();
  }

  @Test
  void aColumnThatWasAddedInMidHourIsInTheOneFile() throws Exception {
    startAt("12:00").ingest(records("10:10"));
    ingestion.spec.columns("id INT", "ts TIMESTAMP(3)", "tags ARRAY<STRING>");
    startAt("12:00")
        .ingest(records("10:20")[0].replace("}", ",\"tags\":[\"a\",null]}"))
        .ingest(records("11:30"));

    assertThat(dataFiles(folder(10))).hasSize(1);
    assertThat(ingestion.query("SELECT id, tags FROM t WHERE hr = '10'"))
        .containsExactly("1|NULL", "2|[a, NULL]");
  }

  @Test
  void aFileThatCannotBeMergedIsNamedAndHoldsUpOnlyItsHour() throws Exception {
    startAt("13:00").ingest(records("10:10")).ingest(records("10:20", "10:20", "11:30"));
    Path file = dataFiles(openFolder(10)).getFirst();
    byte[] whole = Files.readAllBytes(file);
    Files.write(file, Arrays.copyOf(whole, whole.length - 9));

    job.ingest(records("12:30"));
    assertThat(List.of(isFinished(10), isFinished(11))).containsExactly(false, true);
    assertThat(job.progress().warnings())
        .singleElement()
        .extracting(Warning::message)
        .asString()
        .contains("cannot be finished", file.toString());

    Files.write(file, whole);
    job.after(Duration.ofMinutes(1)).commit();
    assertThat(isFinished(10)).isTrue();
    assertThat(job.progress().warnings()).isEmpty();
    assertEachRowOnce();
  }

  @Test
  void runsThatStopWhenCaughtUpFinishWhatIsDueOnHdfs() throws Exception {
    ingestion = hourly(2);
    String location = Ingestion.SANDBOX.hdfsUri() + "/" + ingestion.topic;
    ingestion.spec.with("sink.location", location).with("source.eventTime.idleTimeout", "1h");
    job =
        new CrankedJob(ingestion, Instant.now().minus(Duration.ofHours(1)))
            .ingest(records("10:10"))
            .ingest(records("10:20"));
    ingestion.sendTo(0, records("11:30"));

    ingestion.run();

    var folder = new org.apache.hadoop.fs.Path(location);
    Storage storage = job.launch.storage();
    assertThat(storage.list(Storage.child(folder, "dt=" + DAY + "/hr=10")))
        .hasSize(2)
        .contains(new Storage.Child("_SUCCESS", false));
    assertThat(partition(11).getSd().getLocation()).contains("/_open/");

    stop();
    job = new CrankedJob(ingestion, Instant.now().plus(Duration.ofMinutes(61))).commit();
    assertThat(storage.list(Storage.child(folder, "_open/dt=" + DAY)))
        .containsExactly(new Storage.Child("hr=11", true));
    assertEachRowOnce();
    assertThat(ingestion.audit().problems()).isEmpty();
  }
}
