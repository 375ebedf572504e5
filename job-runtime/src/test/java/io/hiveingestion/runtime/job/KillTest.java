package io.hiveingestion.runtime.job;

import static org.assertj.core.api.Assertions.assertThat;

import io.hiveingestion.runtime.Ingestion;
import io.hiveingestion.runtime.TestSpec;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.EnumSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Kills a real process at each step of a commit, and starts it again. */
class KillTest {
  private static final int RECORDS = 100_000;
  private static final LocalDateTime START = LocalDateTime.parse("2025-03-09T10:00:00");

  private final Ingestion ingestion =
      new Ingestion(
          TestSpec.of("id INT", "ts TIMESTAMP(3)").byHourOf("ts").with("runtime.parallelism", "2"),
          4);

  @Test
  void eachRecordEndsUpOnceWhereverTheJobDies(@TempDir Path folder) throws Exception {
    DoomedJob.Moment[] moments =
        EnumSet.range(
                DoomedJob.Moment.BEFORE_THE_ENTRY,
                DoomedJob.Moment.BEFORE_THE_PARTITION_IS_REGISTERED)
            .toArray(DoomedJob.Moment[]::new);
    for (int i = 0; i < moments.length; i++) {
      // The second hour begins in the last round, so that it has a partition to register.
      ingestion.send(
          IntStream.rangeClosed(
                  i * RECORDS / moments.length + 1, (i + 1) * RECORDS / moments.length)
              .mapToObj(KillTest::record)
              .toArray(String[]::new));

      assertThat(DoomedJob.run(ingestion.spec, moments[i], folder))
          .as("killed %s", moments[i])
          .isEqualTo(DoomedJob.KILLED);

      // DuckDB fails on a half-written file.
      assertThat(ingestion.query("SELECT count(*) - count(DISTINCT id) FROM t"))
          .containsExactly("0");
      assertThat(
              ingestion.queryDeadLetters("SELECT count(*) - count(DISTINCT record_value) FROM t"))
          .containsExactly("0");
    }
    assertThat(Ingestion.TABLES.partitionNames(ingestion.table))
        .containsExactly("dt=2025-03-09/hr=10");

    ingestion.run();

    assertThat(
            ingestion.query(
                "SELECT count(*), count(DISTINCT id), min(id), max(id), count(DISTINCT hr), count(*) FILTER (id % 100 = 0) FROM t"))
        .containsExactly("99000|99000|1|99999|2|0");
    assertThat(ingestion.queryDeadLetters("SELECT count(*), count(DISTINCT record_value) FROM t"))
        .containsExactly("1000|1000");
    try (Stream<Path> staged = Files.walk(ingestion.folder().resolve(".ingestion/staging"))) {
      assertThat(staged.filter(Files::isRegularFile)).isEmpty();
    }
  }

  private static String record(int id) {
    return "{\"id\":%d,\"ts\":\"%s\"}"
        .formatted(id, id % 100 == 0 ? "bad" : START.plusNanos(id * 40_000_000L));
  }
}
