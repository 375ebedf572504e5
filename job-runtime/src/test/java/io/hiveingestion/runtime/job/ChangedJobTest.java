package io.hiveingestion.runtime.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.common.util.concurrent.Uninterruptibles;
import io.hiveingestion.runtime.Ingestion;
import io.hiveingestion.runtime.TestSpec;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

/** A resource that is changed again and again, while records flow. */
class ChangedJobTest extends HourlyTable {
  @Test
  void eachChangeResumesAtTheCommittedOffsets() throws Exception {
    Ingestion dimension = new Ingestion(TestSpec.of("k INT", "label STRING"));
    try (CrankedJob filler = new CrankedJob(dimension, Instant.now())) {
      filler.ingest("{\"k\":0,\"label\":\"even\"}", "{\"k\":1,\"label\":\"odd\"}");
    }
    ingestion = hourly(5);
    ingestion.spec.with("runtime.parallelism", "2");
    ingestion.launch();
    ingestion.spec.with("source.kafka.startFrom", "latest");
    AtomicBoolean flowing = new AtomicBoolean(true);
    CompletableFuture<Void> producer =
        CompletableFuture.runAsync(() -> {
          for (int round = 0; flowing.get(); round++) {
            ingestion.sendTo(round % 5, many(10));
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(20));
          }
        });
    List<Runnable> changes =
        List.of(
            () -> {},
            () ->
                ingestion
                    .spec
                    .with(
                        "joins",
                        "[{name: d, table: %s, keys: {k: 'MOD(id, 2)'}}]"
                            .formatted(dimension.table))
                    .where("id > 0")
                    .select("id", "ts", "d.label"),
            () -> ingestion.spec.with("runtime.parallelism", "5"),
            () -> ingestion.spec.with("runtime.parallelism", "1"),
            () -> ingestion.spec.named("applied-again"));
    try {
      for (Runnable change : changes) {
        change.run();
        Launch launch = ingestion.launch();
        try (LocalJob running = new LocalJob(launch, false)) {
          await().atMost(Ingestion.PATIENCE).until(() -> launch.committed().rows() > 0);
          assertThat(running.status().failure()).isEmpty();
        }
      }
    } finally {
      flowing.set(false);
      producer.join();
    }

    ingestion.run();

    assertEachRowOnce();
    assertThat(
            ingestion.query(
                "SELECT DISTINCT id % 2, label FROM t WHERE label IS NOT NULL ORDER BY 1"))
        .containsExactly("0|even", "1|odd");
  }
}
