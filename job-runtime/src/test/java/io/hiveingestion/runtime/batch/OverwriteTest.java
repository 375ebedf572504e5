package io.hiveingestion.runtime.batch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.hiveingestion.runtime.Ingestion;
import io.hiveingestion.runtime.WatchedWarehouse;
import io.hiveingestion.runtime.job.DoomedJob;
import io.hiveingestion.sandbox.TableReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.flink.util.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OverwriteTest {
  private static final String CONTENT = "SELECT name, count(*) FROM t GROUP BY ALL ORDER BY ALL";
  private static final Set<String> CHANGES =
      Set.of(
          "write",
          "createIfAbsent",
          "move",
          "copy",
          "delete",
          "alter",
          "addPartitions",
          "alterPartitions");

  private final Batch batch = new Batch();

  OverwriteTest() {
    batch.spec.with("sink.mode", "overwrite");
  }

  @Test
  void aRunThatIsKilledHalfwayLeavesTheOldRows(@TempDir Path folder) throws Exception {
    batch.spec.with("sink.partitionBy", "[{name: dt}]");
    for (String day : List.of("a", "b", "other")) {
      batch.put(day, "f", Batch.lines(10, day + "-old"));
    }
    batch.run();
    batch.put("a", "f", Batch.lines(1_000, "a-new"));
    batch.put("b", "f", Batch.lines(1_000, "b-new"));
    batch.put("other", "f", List.of());

    assertThat(DoomedJob.run(batch.spec, DoomedJob.Moment.WHEN_ONE_FILE_IS_STAGED, folder))
        .isEqualTo(DoomedJob.KILLED);
    assertThat(batch.files()).anyMatch(file -> file.startsWith(".ingestion/staging"));
    assertThat(batch.rows(CONTENT)).containsExactly("a-old|10", "b-old|10", "other-old|10");

    batch.run();
    assertThat(batch.rows(CONTENT)).containsExactly("a-new|1000", "b-new|1000", "other-old|10");
    assertThat(batch.files())
        .extracting(file -> file.split("/", 2)[0])
        .containsExactlyInAnyOrder("dt=a", "dt=b", "dt=other");
  }

  /** The table is read after every change, and the run is stopped after each in turn. */
  @ParameterizedTest(name = "partitioned: {0}")
  @ValueSource(booleans = {false, true})
  void aRunThatIsStoppedAnywhereShowsOldOrNewAndIsRolledForwardOnceLogged(boolean partitioned)
      throws IOException {
    batch.spec.with("sink.partitionBy", partitioned ? "[{name: dt}]" : "[]");
    batch.put("d", "f", Batch.lines(3, "v0"));
    batch.run();
    boolean stopped = true;
    for (int step = 1; stopped; step++) {
      List<String> before = batch.rows(CONTENT);
      List<String> after = List.of("v" + step + "|3");
      batch.put("d", "f", Batch.lines(3, "v" + step));
      AtomicInteger changesLeft = new AtomicInteger(step);
      try {
        batch.run(
            "run" + step,
            real ->
                new WatchedWarehouse(
                    real,
                    (method, arguments, done) -> {
                      if (done && CHANGES.contains(method) && changesLeft.decrementAndGet() == 0) {
                        throw new IllegalStateException("stopped");
                      }
                    }));
        stopped = false;
      } catch (IllegalStateException e) {
        assertThat(e).hasMessage("stopped");
      }
      assertThat(batch.rows(CONTENT)).as("stopped after change %d", step).isIn(before, after);

      batch.run("run" + step, real -> real);
      assertThat(batch.rows(CONTENT)).isEqualTo(after);
      assertThat(batch.files())
          .singleElement()
          .asString()
          .startsWith(partitioned ? "dt=d/part-" : "part-");
    }
  }

  @ParameterizedTest(name = "on HDFS: {0}")
  @ValueSource(booleans = {false, true})
  void aReaderThatPollsNeverGetsAMixOrNothing(boolean onHdfs) throws Exception {
    if (onHdfs) {
      batch
          .spec
          .with("sink.location", Ingestion.SANDBOX.hdfsUri() + "/" + batch.sink)
          .with("sink.partitionBy", "[{name: dt}]");
    }
    batch.put("d", "f", Batch.lines(100, "v0"));
    batch.run();
    AtomicBoolean writing = new AtomicBoolean(true);
    List<List<List<Object>>> seen = new CopyOnWriteArrayList<>();
    CompletableFuture<Void> reader =
        CompletableFuture.runAsync(
            () -> {
              try (TableReader tables = new TableReader(Ingestion.SANDBOX.metastoreUri())) {
                while (writing.get()) {
                  seen.add(tables.query(batch.sink, CONTENT));
                }
              }
            },
            task -> new Thread(task).start());
    try {
      for (int version = 1; version <= 20; version++) {
        batch.put("d", "f", Batch.lines(100, "v" + version));
        // In place of the fixed time that a real run gives its readers: until the query under way
        // is done.
        batch.run(
            "run" + version,
            real ->
                new WatchedWarehouse(
                    real,
                    (method, arguments, done) -> {
                      int queries = seen.size();
                      if (method.equals("awaitReaders")) {
                        await()
                            .pollInterval(Duration.ofMillis(2))
                            .atMost(Ingestion.PATIENCE)
                            .until(() -> seen.size() > queries + 1 || reader.isDone());
                      }
                    }));
      }
    } finally {
      writing.set(false);
    }

    reader.get();
    assertThat(seen)
        .allSatisfy(result ->
            assertThat(result)
                .singleElement()
                .satisfies(row -> assertThat(row.get(1)).isEqualTo(100L)));
    assertThat(seen.stream().map(result -> result.getFirst().getFirst()).distinct().count())
        .isGreaterThanOrEqualTo(20);
  }

  @Test
  void aTableOverwritesItselfOnlyIfNoRowIsLost() {
    batch.put("d", "f", Batch.lines(10, "old"));
    batch.run();
    batch
        .spec
        .with("source", "{hive: {table: " + batch.sink + "}}")
        .select("id", "UPPER(name) AS name", "10 / score AS score");
    assertThatThrownBy(batch::run)
        .hasMessageContaining("1 of 10 records were refused, and it holds their only copy");
    assertThat(batch.rows(CONTENT)).containsExactly("old|10");

    batch.spec.where("score > 0");
    batch.run();
    assertThat(batch.rows(CONTENT)).containsExactly("OLD|9");
  }

  @Test
  void anOverwriteThatLookedFinishedIsNotRepeatedOverALaterChange() throws IOException {
    batch.put("d", "f", Batch.lines(3, "a"));
    batch.run();
    AtomicInteger waits = new AtomicInteger();
    assertThatThrownBy(() ->
            batch.run(
                "stopped",
                real ->
                    new WatchedWarehouse(
                        real,
                        (method, arguments, done) -> {
                          if (method.equals("awaitReaders") && waits.incrementAndGet() == 2) {
                            throw new IllegalStateException("stopped");
                          }
                        })))
        .hasMessage("stopped");
    Files.delete(
        batch
            .folder()
            .resolve(
                batch.files().stream()
                    .filter(file -> file.startsWith("part-"))
                    .findAny()
                    .orElseThrow()));

    batch.run("stopped", real -> real);

    assertThat(batch.files()).isEmpty();
  }

  @Test
  void aTableIsNotOverwrittenWithMoreDeadLettersThanMaxPercent() {
    batch.put("d", "f", Batch.lines(900, "old"));
    batch.run();
    batch.put("d", "f", Batch.lines(900, "new"));
    batch.put("d", "g", Collections.nCopies(100, "not a number,b,1"));

    assertThatThrownBy(batch::run)
        .hasMessageContaining(
            "100 of 1000 records were refused, and that is over spec.deadLetters.maxPercent");
    assertThat(batch.rows(CONTENT)).containsExactly("old|900");

    batch.spec.with("deadLetters.maxPercent", "10");
    batch.run();
    assertThat(batch.rows(CONTENT)).containsExactly("new|900");
  }

  @Test
  void aTableIsEmptiedByAnEmptySourceButNotByAnUnreadableOrMissingOne() throws IOException {
    batch.put("d", "f", Batch.lines(3, "old"));
    batch.run();

    Path file = batch.put("d", "f", List.of("not a number,b,1", "1,c,1", "nor this,b,1"));
    assertThatThrownBy(batch::run).hasMessageContaining("is not overwritten");
    assertThat(batch.rows(CONTENT)).containsExactly("old|3");

    FileUtils.deleteDirectory(file.getParent().toFile());
    assertThatThrownBy(batch::run).hasMessageContaining("which is not there");
    assertThat(batch.rows(CONTENT)).containsExactly("old|3");

    Files.createDirectory(file.getParent());
    batch.run();
    assertThat(batch.rows(CONTENT)).isEmpty();
  }
}
