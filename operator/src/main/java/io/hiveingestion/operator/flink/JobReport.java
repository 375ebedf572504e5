package io.hiveingestion.operator.flink;

import static java.util.Comparator.comparingInt;

import io.hiveingestion.crds.status.Failure;
import io.hiveingestion.crds.status.Progress;
import io.hiveingestion.crds.status.Warning;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;

/** What a JobManager says of its job. */
public sealed interface JobReport {
  /** Of two JobManagers' reports, the later kind here counts. */
  List<Class<?>> KINDS =
      List.of(
          Silent.class, Starting.class, Running.class, Stalled.class, Retrying.class, Ended.class);

  Comparator<JobReport> BY_WEIGHT = comparingInt(report -> KINDS.indexOf(report.getClass()));

  /** The JobManager gave no usable answer in time. */
  record Silent() implements JobReport {}

  /** The job has not failed, and has not got through a commit yet. */
  record Starting() implements JobReport {}

  record Running(Progress progress) implements JobReport {
    public List<Warning.Kind> warnings() {
      return progress.warnings().stream().map(Warning::kind).toList();
    }
  }

  /** A commit has begun, and neither ends nor fails. */
  record Stalled() implements JobReport {
    public static final Duration AFTER = Duration.ofMinutes(2);
  }

  /** A launch or an attempt failed, and none has got through a commit since. */
  record Retrying(Failure failure) implements JobReport {}

  /** Flink will not run the job again. */
  record Ended(Failure failure) implements JobReport {}
}
