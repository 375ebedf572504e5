package io.hiveingestion.runtime.commit.time;

import static java.util.Objects.requireNonNullElse;

import io.hiveingestion.crds.spec.Durations;
import io.hiveingestion.crds.spec.EventTimeSpec;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The time before which every record is committed, but for those later than {@code maxDelay}, and
 * the Kafka partition that holds it back.
 */
public record CompleteThrough(@Nullable Long time, @Nullable String heldBackBy) {
  /**
   * A Kafka partition, and how many offsets it lacks of a high watermark fetched after {@code now}.
   */
  public record Partition(String name, PartitionTime time, long lag) {}

  /** It never goes back, and never passes the clock. Silence counts from {@code watchedSince}. */
  public static CompleteThrough advance(
      @Nullable Long previous,
      List<Partition> partitions,
      EventTimeSpec spec,
      long watchedSince,
      long now) {
    long maxDelay = Durations.parse(spec.maxDelay()).toMillis();
    long idleTimeout = Durations.parse(spec.idleTimeout()).toMillis();
    Optional<Partition> slowest =
        partitions.stream()
            .filter(partition ->
                partition.lag() > 0
                    || now - Math.max(partition.time().at(), watchedSince) < idleTimeout)
            .min(
                Comparator.comparingLong(
                    partition -> requireNonNullElse(partition.time().eventTime(), Long.MIN_VALUE)));
    if (slowest.isEmpty()) {
      return new CompleteThrough(latest(previous, now - Math.max(idleTimeout, maxDelay)), null);
    }
    Long eventTime = slowest.get().time().eventTime();
    return new CompleteThrough(
        eventTime == null
            ? previous
            : Long.valueOf(latest(previous, Math.min(eventTime, now) - maxDelay)),
        slowest.get().name());
  }

  private static long latest(@Nullable Long previous, long time) {
    return previous == null ? time : Math.max(previous, time);
  }
}
