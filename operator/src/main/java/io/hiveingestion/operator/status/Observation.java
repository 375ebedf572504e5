package io.hiveingestion.operator.status;

import static java.util.Comparator.comparing;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.hiveingestion.crds.HiveIngestion;
import io.hiveingestion.crds.status.Failure;
import io.hiveingestion.crds.status.IngestionStatus;
import io.hiveingestion.operator.desired.DesiredResources;
import io.hiveingestion.operator.desired.Role;
import io.hiveingestion.operator.flink.JobReport;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What is seen of a stream's current spec at one moment, and the verdict that follows. */
public final class Observation {
  static final Duration RECENT = Duration.ofMinutes(2);

  private final int podsWanted;
  private final Collection<Deployment> deployments;
  private final List<PodHealth> pods;
  private final @Nullable PodHealth readyJobManager;
  private final @Nullable JobReport report;
  private final Instant recently;

  /** Pods of an earlier spec, and so their job, are left out. */
  public Observation(
      DesiredResources desired,
      Collection<Deployment> deployments,
      Collection<Pod> pods,
      Function<Pod, Optional<JobReport>> reports,
      Instant now) {
    this.podsWanted = desired.podCount();
    this.deployments = deployments;
    // The JobManager comes first: its trouble is the cause of the TaskManagers'.
    this.pods =
        pods.stream()
            .filter(desired::includes)
            .sorted(
                comparing(Role.TASK_MANAGER::playedBy)
                    .thenComparing(pod -> pod.getMetadata().getName()))
            .map(PodHealth::new)
            .filter(PodHealth::live)
            .toList();
    this.readyJobManager =
        this.pods.stream()
            .filter(pod -> Role.JOB_MANAGER.playedBy(pod.pod()) && pod.ready())
            .findFirst()
            .orElse(null);
    this.report =
        readyJobManager == null ? null : reports.apply(readyJobManager.pod()).orElse(null);
    this.recently = now.minus(RECENT);
  }

  /** Empty while the status should stay as it is. */
  public Optional<Verdict> verdict(HiveIngestion ingestion) {
    if (readyJobManager != null && report == null && statusIsCurrent(ingestion)) {
      // The JobManager has not been asked yet, as after the operator's restart.
      return Optional.empty();
    }
    if (report instanceof JobReport.Ended ended) {
      return Optional.of(Verdict.ended(ended.failure()));
    }
    // Flink takes a while to notice that a TaskManager is gone.
    boolean allReady = pods.stream().filter(PodHealth::ready).count() >= podsWanted;
    if (allReady && report instanceof JobReport.Running running) {
      return Optional.of(Verdict.running(running.progress()));
    }
    return firstOfPods(PodHealth::trouble)
        .or(this::podsRefused)
        .or(this::jobTrouble)
        .or(this::recentlyOutOfMemory)
        .or(
            () ->
                Optional.of(
                    Verdict.starting(
                        allReady ? "The job is starting." : "The pods are starting.")));
  }

  private static boolean statusIsCurrent(HiveIngestion ingestion) {
    IngestionStatus status = ingestion.getStatus();
    return status != null && status.observedGeneration() == ingestion.getMetadata().getGeneration();
  }

  /** A quota or an admission policy leaves no pod to look at. */
  private Optional<Verdict> podsRefused() {
    return deployments.stream()
        .filter(deployment -> deployment.getStatus() != null)
        .sorted(comparing(deployment -> deployment.getMetadata().getName()))
        .flatMap(deployment -> deployment.getStatus().getConditions().stream())
        .filter(condition -> "ReplicaFailure".equals(condition.getType()))
        .findFirst()
        .map(condition -> Verdict.refused(condition.getMessage()));
  }

  private Optional<Verdict> jobTrouble() {
    if (report instanceof JobReport.Retrying retrying) {
      // Of a TaskManager that was killed, Flink knows only that it is gone.
      boolean unexplained = retrying.failure().reason() == Failure.Reason.JOB_ERROR;
      return recentlyOutOfMemory()
          .filter(kill -> unexplained)
          .or(() -> Optional.of(Verdict.of(retrying.failure())));
    }
    return Optional.ofNullable(readyJobManager)
        .filter(pod -> report instanceof JobReport.Silent && !pod.startedAfter(recently))
        .map(
            pod ->
                Verdict.degraded(
                    "JobManagerUnreachable",
                    "The pod %s does not answer the operator. Check its log, and the network between the two."
                        .formatted(pod.name())));
  }

  private Optional<Verdict> recentlyOutOfMemory() {
    return firstOfPods(pod -> pod.outOfMemoryAfter(recently));
  }

  private Optional<Verdict> firstOfPods(Function<PodHealth, Optional<Verdict>> finding) {
    return pods.stream().map(finding).flatMap(Optional::stream).findFirst();
  }
}
