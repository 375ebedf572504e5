package io.hiveingestion.operator.flink;

import io.hiveingestion.crds.status.Failure;
import io.hiveingestion.crds.status.Progress;

/** What a JobManager says of its job. */
public sealed interface JobReport {
  /** The JobManager gave no usable answer in time. */
  record Silent() implements JobReport {}

  /** The job has not failed, and cannot commit yet. */
  record Starting() implements JobReport {}

  record Running(Progress progress) implements JobReport {}

  /** An attempt failed, and none has been able to commit since. */
  record Retrying(Failure failure) implements JobReport {}

  /** Flink will not run the job again. */
  record Ended(Failure failure) implements JobReport {}
}
