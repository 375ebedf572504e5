package io.hiveingestion.runtime.job;

import io.hiveingestion.crds.status.Counts;
import io.hiveingestion.crds.status.Progress;
import java.time.Instant;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.apache.flink.metrics.MetricGroup;
import org.jspecify.annotations.Nullable;

/** A stream's progress as Flink metrics. docs/operating.md lists them as Prometheus shows them. */
final class JobMetrics {
  private static final Map<String, ToLongFunction<Counts>> COUNTS =
      Map.of(
          "records", Counts::records,
          "rows", Counts::rows,
          "filtered", Counts::filtered,
          "control", Counts::control,
          "dead_letters", Counts::deadLetters,
          "lost", Counts::lost,
          "late", Counts::late,
          "nulled_partition_values", Counts::nulledPartitionValues);

  private JobMetrics() {}

  /** The supplier may be asked from any thread. */
  static void register(MetricGroup operator, Supplier<Progress> progress) {
    MetricGroup metrics = operator.addGroup("ingestion");
    metrics.gauge("lag", () -> progress.get().lag());
    metrics.gauge("last_commit_seconds", () -> seconds(progress.get().lastCommit()));
    metrics.gauge("complete_through_seconds", () -> seconds(progress.get().completeThrough()));
    COUNTS.forEach((name, count) ->
        metrics.gauge(name + "_total", () -> count.applyAsLong(progress.get().counts())));
  }

  /** Prometheus leaves NaN out of every comparison, where 0 would be half a century ago. */
  private static double seconds(@Nullable String time) {
    return time == null ? Double.NaN : (double) Instant.parse(time).getEpochSecond();
  }
}
