package io.hiveingestion.runtime.commit;

import static org.assertj.core.api.Assertions.assertThat;

import io.hiveingestion.crds.spec.EventTimeSpec;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

class CompleteThroughTest {
  private static final TopicPartition BUSY = new TopicPartition("t", 0);
  private static final TopicPartition QUIET = new TopicPartition("t", 1);
  private static final long MINUTE = 60_000;

  private final AtomicLong now = new AtomicLong(1000 * MINUTE);
  private final CompleteThrough time =
      new CompleteThrough(
          new EventTimeSpec(null, "1m", "10m"), () -> Instant.ofEpochMilli(now.get()));

  @Test
  void aSilentPartitionHoldsTimeBackUntilItIsIdle() {
    time.observe(BUSY, 500 * MINUTE);
    assertThat(time.advance(null, Map.of(BUSY, 5L, QUIET, 0L))).isNull();

    now.addAndGet(10 * MINUTE);
    assertThat(time.advance(null, Map.of(BUSY, 5L, QUIET, 0L))).isEqualTo(499 * MINUTE);
  }

  @Test
  void aPartitionWithABacklogIsNeverIdle() {
    time.observe(QUIET, 100 * MINUTE);
    now.addAndGet(60 * MINUTE);
    time.observe(BUSY, 500 * MINUTE);

    assertThat(time.advance(null, Map.of(BUSY, 0L, QUIET, 1L))).isEqualTo(99 * MINUTE);
  }

  @Test
  void whenAllAreIdleTimeFollowsTheClock() {
    time.observe(BUSY, 500 * MINUTE);
    now.addAndGet(30 * MINUTE);

    assertThat(time.advance(null, Map.of(BUSY, 0L))).isEqualTo(1020 * MINUTE);
  }

  @Test
  void timeNeverGoesBackNorPassesTheClock() {
    time.observe(BUSY, 500 * MINUTE);
    assertThat(time.advance(600 * MINUTE, Map.of(BUSY, 0L))).isEqualTo(600 * MINUTE);

    time.observe(BUSY, 9000 * MINUTE);
    assertThat(time.advance(600 * MINUTE, Map.of(BUSY, 0L))).isEqualTo(1000 * MINUTE);
  }
}
