package io.hiveingestion.runtime.commit;

import io.hiveingestion.crds.spec.Durations;
import io.hiveingestion.crds.spec.EventTimeSpec;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Works out the time before which every record is committed, but for those later than {@code
 * maxDelay}.
 */
final class CompleteThrough {
  private record Seen(long eventTime, long at) {}

  private final long maxDelay;
  private final long idleTimeout;
  private final InstantSource clock;
  private final long startedAt;
  private final Map<TopicPartition, Seen> seen = new HashMap<>();

  CompleteThrough(EventTimeSpec spec, InstantSource clock) {
    this.maxDelay = Durations.parse(spec.maxDelay()).toMillis();
    this.idleTimeout = Durations.parse(spec.idleTimeout()).toMillis();
    this.clock = clock;
    this.startedAt = clock.millis();
  }

  void observe(TopicPartition partition, long eventTime) {
    seen.put(partition, new Seen(eventTime, clock.millis()));
  }

  /**
   * It never goes back, and never passes the clock. The lags must be fresh, and be given for every
   * partition.
   */
  @Nullable Long advance(@Nullable Long previous, Map<TopicPartition, Long> lags) {
    long now = clock.millis();
    long least = Long.MAX_VALUE;
    for (Map.Entry<TopicPartition, Long> lag : lags.entrySet()) {
      Seen latest = seen.get(lag.getKey());
      boolean idle =
          lag.getValue() == 0 && now - (latest == null ? startedAt : latest.at()) >= idleTimeout;
      if (!idle) {
        if (latest == null) {
          return previous;
        }
        least = Math.min(least, latest.eventTime());
      }
    }
    long through =
        least == Long.MAX_VALUE
            ? now - Math.max(idleTimeout, maxDelay)
            : Math.min(now, least - maxDelay);
    return previous == null ? through : Math.max(previous, through);
  }
}
