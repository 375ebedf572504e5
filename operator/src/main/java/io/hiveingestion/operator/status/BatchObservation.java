package io.hiveingestion.operator.status;

import static java.util.Comparator.comparingLong;
import static java.util.function.BinaryOperator.maxBy;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.hiveingestion.crds.HiveIngestion;
import io.hiveingestion.operator.desired.DesiredResources;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What is seen of a batch ingestion's runs at one moment, and the verdict that follows. */
public final class BatchObservation {
  private final List<Run> runs;
  private final Instant recently;

  public BatchObservation(
      DesiredResources desired, Collection<Job> jobs, Collection<Pod> pods, Instant now) {
    this.runs =
        jobs.stream()
            .filter(job -> desired.includes(job) && !job.isMarkedForDeletion())
            .sorted(Run.NEWEST_FIRST)
            .map(job -> Run.of(job, pods))
            .toList();
    this.recently = now.minus(Observation.RECENT);
  }

  public Verdict verdict(HiveIngestion ingestion) {
    Optional<RunResult> last = lastResult(ingestion);
    Optional<RunResult> ofThisSpec = last.filter(run -> run.isOfCurrentSpec(ingestion));
    String schedule = ingestion.getSpec().schedule();
    // A single run is ready when it is done. A schedule is ready unless its last run failed.
    boolean ready = schedule != null && ofThisSpec.map(RunResult::succeeded).orElse(true);
    Verdict verdict =
        runs.stream()
            .filter(run -> run.result().isEmpty() && !RunResult.isFinal(ingestion))
            .findFirst()
            .map(run -> run.underWay(ready, recently))
            .or(() -> Optional.of(Verdict.suspended()).filter(it -> ingestion.getSpec().suspend()))
            .or(() -> ofThisSpec.map(RunResult::verdict))
            .orElseGet(() ->
                schedule == null
                    ? Verdict.starting("The run is starting.")
                    : Verdict.scheduled(schedule));
    return last.map(verdict::after).orElse(verdict);
  }

  /** The first of equals wins: pods know more than the status, and that more than a bare Job. */
  private Optional<RunResult> lastResult(HiveIngestion ingestion) {
    return Stream.of(
            runs.stream().filter(run -> !run.tries().isEmpty()).map(Run::result),
            Stream.of(RunResult.recorded(ingestion)),
            runs.stream().map(Run::result))
        .flatMap(results -> results.flatMap(Optional::stream))
        .reduce(maxBy(comparingLong(RunResult::generation).thenComparing(RunResult::ended)));
  }
}
