package io.hiveingestion.runtime.job;

import io.hiveingestion.crds.JobPods;
import io.hiveingestion.crds.spec.IngestionSpec;
import io.hiveingestion.crds.status.Failure;
import io.hiveingestion.crds.status.Progress;
import io.hiveingestion.crds.status.Warning;
import io.hiveingestion.runtime.IngestionException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.flink.api.common.JobID;
import org.apache.flink.api.common.JobStatus;
import org.apache.flink.api.common.accumulators.AccumulatorHelper;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.executiongraph.AccessExecutionGraph;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.function.SupplierWithException;

/** A launch that runs in this process, on Flink's MiniCluster. */
public final class LocalJob implements AutoCloseable {
  /** A failure is given while the job is retrying after it, and when it has ended with it. */
  public record Status(
      boolean ended,
      Optional<Activity> activity,
      Optional<Progress> progress,
      Optional<Failure> failure) {
    public List<Warning> warnings() {
      return progress.map(Progress::warnings).orElse(List.of());
    }
  }

  private final MiniCluster cluster;
  private final JobID id;

  public LocalJob(Launch launch, boolean untilCaughtUp) {
    IngestionSpec spec = launch.plan().spec();
    Configuration settings = FlinkJob.clusterSettings(spec, spec.runtime().parallelism());
    JobGraph job =
        FlinkJob.build(new StreamExecutionEnvironment(settings), launch, untilCaughtUp)
            .getJobGraph();
    cluster = flink(() -> LocalCluster.start(settings));
    id = flink(() -> cluster.submitJob(job).get().getJobID());
  }

  public Status status() {
    return flink(() -> {
      AccessExecutionGraph job = cluster.getExecutionGraph(id).get();
      Map<String, Object> accumulators =
          AccumulatorHelper.deserializeAndUnwrapAccumulators(
              job.getAccumulatorsSerialized(), getClass().getClassLoader());
      String progress = (String) accumulators.get(JobPods.PROGRESS_ACCUMULATOR);
      boolean healthy =
          job.getState() == JobStatus.FINISHED
              || (job.getState() == JobStatus.RUNNING && progress != null);
      return new Status(
          job.getState().isTerminalState(),
          Optional.ofNullable((Activity) accumulators.get(Activity.ACCUMULATOR)),
          progress == null ? Optional.empty() : Optional.of(Progress.fromJson(progress)),
          Optional.ofNullable(healthy ? null : job.getFailureInfo())
              .map(error -> Failure.in(error.getExceptionAsString())));
    });
  }

  /** Commits what has been read. Returns false if the job is in no state to. */
  public boolean commitNow() {
    return flink(
        () -> cluster.triggerCheckpoint(id).handle((checkpoint, error) -> error == null).get());
  }

  @Override
  public void close() {
    flink(() -> cluster.closeAsync().thenApply(closed -> true).get());
  }

  private static <T> T flink(SupplierWithException<T, Exception> call) {
    try {
      return call.get();
    } catch (Exception e) {
      throw IngestionException.of(
              Failure.Reason.JOB_ERROR,
              "Flink failed (%s).".formatted(IngestionException.describe(e)))
          .causedBy(e);
    }
  }
}
