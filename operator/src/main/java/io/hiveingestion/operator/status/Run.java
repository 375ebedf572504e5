package io.hiveingestion.operator.status;

import static java.util.Comparator.comparing;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.fabric8.kubernetes.api.model.ContainerStateTerminated;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.api.model.batch.v1.JobCondition;
import io.hiveingestion.crds.status.IngestionStatus.Phase;
import io.hiveingestion.crds.status.Progress;
import io.hiveingestion.operator.desired.Labels;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What Kubernetes says of one batch run.
 *
 * @param tries the Job's pods, the newest first
 */
record Run(Job job, List<PodHealth> tries) {
  static final Comparator<HasMetadata> NEWEST_FIRST =
      comparing(Run::created).thenComparing(object -> object.getMetadata().getName()).reversed();

  private static final String COMPLETE = "Complete";
  private static final Set<String> ENDINGS = Set.of(COMPLETE, "Failed");

  static Run of(Job job, Collection<Pod> pods) {
    return new Run(
        job,
        pods.stream()
            .filter(pod -> pod.hasOwnerReferenceFor(job) && pod.getStatus() != null)
            .sorted(NEWEST_FIRST)
            .map(PodHealth::new)
            .toList());
  }

  /** Empty until the Job has ended. */
  Optional<RunResult> result() {
    return Optional.ofNullable(job.getStatus()).stream()
        .flatMap(status -> status.getConditions().stream())
        .filter(end -> ENDINGS.contains(end.getType()) && "True".equals(end.getStatus()))
        .findAny()
        .map(this::result);
  }

  /** The verdict on a run that has not ended. It is never Failed, as the Job may try again. */
  Verdict underWay(boolean readyIfWell, Instant recently) {
    Optional<PodHealth> live = tries.stream().filter(PodHealth::live).findFirst();
    boolean running = live.filter(PodHealth::ready).isPresent() || success().isPresent();
    return live.filter(pod -> pod.exit().isEmpty())
        .flatMap(PodHealth::trouble)
        .map(this::stuck)
        .or(() -> failure().map(this::retrying))
        .or(() -> podRefused(recently))
        .orElseGet(() ->
            running
                ? new Verdict(Phase.RUNNING, readyIfWell, "Running", says("is running."))
                : new Verdict(Phase.PENDING, readyIfWell, "Starting", says("is starting.")));
  }

  private RunResult result(JobCondition end) {
    long generation =
        Long.parseLong(job.getMetadata().getAnnotations().get(Labels.GENERATION_ANNOTATION));
    Instant time = Instant.parse(end.getLastTransitionTime());
    if (COMPLETE.equals(end.getType())) {
      Optional<Progress> progress =
          success().map(ContainerStateTerminated::getMessage).flatMap(Run::progress);
      String counts =
          progress
              .map(Progress::counts)
              .map(it -> "Rows: %s. Dead letters: %s.".formatted(it.rows(), it.deadLetters()))
              .orElse("No pod is left to give its counts.");
      return new RunResult(
          generation, time, true, "Succeeded", says("succeeded. " + counts), progress.orElse(null));
    }
    Verdict cause = failure().orElseGet(() -> Verdict.degraded("Crashed", end.getMessage()));
    return new RunResult(
        generation, time, false, cause.reason(), says("failed: " + cause.message()), null);
  }

  private Optional<ContainerStateTerminated> success() {
    return tries.stream()
        .flatMap(pod -> pod.exit().stream())
        .filter(exit -> exit.getExitCode() == 0)
        .findFirst();
  }

  private Optional<Verdict> failure() {
    return tries.stream()
        .flatMap(
            pod -> pod.exit().filter(exit -> exit.getExitCode() != 0).map(pod::exited).stream())
        .findFirst();
  }

  private Verdict retrying(Verdict failure) {
    return Verdict.degraded(failure.reason(), says("has had a try fail: " + failure.message()));
  }

  private Verdict stuck(Verdict trouble) {
    return Verdict.degraded(
        trouble.reason(),
        says("keeps its image and size until its Job is deleted. " + trouble.message()));
  }

  /** Unlike a Deployment, a Job tells only its events that a quota or a policy refuses its pod. */
  private Optional<Verdict> podRefused(Instant recently) {
    return tries.isEmpty() && created(job).isBefore(recently)
        ? Optional.of(Verdict.refused("there is no pod. See: kubectl describe job " + name()))
        : Optional.empty();
  }

  private String says(String news) {
    return "The run " + name() + " " + news;
  }

  private String name() {
    return job.getMetadata().getName();
  }

  private static Optional<Progress> progress(String json) {
    try {
      return Optional.of(Progress.fromJson(json));
    } catch (JsonProcessingException e) {
      // The run has succeeded all the same.
      return Optional.empty();
    }
  }

  private static Instant created(HasMetadata object) {
    return Instant.parse(object.getMetadata().getCreationTimestamp());
  }
}
