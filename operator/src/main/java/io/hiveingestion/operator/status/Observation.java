package io.hiveingestion.operator.status;

import static java.util.Comparator.comparing;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.hiveingestion.crds.HiveIngestion;
import io.hiveingestion.crds.spec.RuntimeSpec;
import io.hiveingestion.crds.status.Failure;
import io.hiveingestion.operator.desired.DesiredResources;
import io.hiveingestion.operator.desired.Role;
import io.hiveingestion.operator.flink.JobReport;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What is seen of a stream's current spec at one moment, and the verdict that follows. */
public final class Observation {
  static final Duration RECENT = Duration.ofMinutes(2);
  private static final Duration LONGEST_START = Duration.ofMinutes(5);

  private final Collection<Deployment> deployments;
  private final List<PodHealth> pods;
  private final List<PodHealth> stopping;
  private final List<PodHealth> readyJobManagers;
  private final @Nullable JobReport report;
  private final Instant now;

  /** Pods of an earlier spec, and so their job, are left out. */
  public Observation(
      DesiredResources desired,
      Collection<Deployment> deployments,
      Collection<Pod> pods,
      Function<Pod, Optional<JobReport>> reports,
      Instant now) {
    this.deployments = deployments;
    // The JobManager comes first: its trouble is the cause of the TaskManagers'.
    List<PodHealth> all =
        pods.stream()
            .sorted(
                comparing(Role.TASK_MANAGER::playedBy)
                    .thenComparing(pod -> pod.getMetadata().getName()))
            .map(PodHealth::new)
            .toList();
    this.pods = all.stream().filter(pod -> desired.includes(pod.pod()) && pod.live()).toList();
    this.stopping = all.stream().filter(pod -> pod.pod().isMarkedForDeletion()).toList();
    this.readyJobManagers = ready(Role.JOB_MANAGER);
    this.report =
        readyJobManagers.stream()
            .flatMap(pod -> reports.apply(pod.pod()).stream())
            .max(JobReport.BY_WEIGHT)
            .orElse(null);
    this.now = now;
  }

  /** Of pods that must end before anything else happens. Empty if there are none. */
  public static Optional<Verdict> whileStopping(List<Pod> pods, Instant now) {
    return pods.stream()
        .map(PodHealth::new)
        .filter(
            pod -> pod.pod().isMarkedForDeletion() && !pod.changedAfter(now.minus(LONGEST_START)))
        .map(PodHealth::name)
        .sorted()
        .findFirst()
        .map(name ->
            Verdict.degraded(
                "PodStuck",
                "The pod %s has not stopped in %d minutes. If its node is dead: kubectl delete pod %1$s --force"
                    .formatted(name, LONGEST_START.toMinutes())))
        .or(() ->
            pods.stream()
                .findAny()
                .map(pod -> Verdict.starting("The pods of the previous spec are stopping.")));
  }

  /** Empty while the status should stay as it is. */
  public Optional<Verdict> verdict(HiveIngestion ingestion) {
    if (!readyJobManagers.isEmpty() && report == null && ingestion.hasCurrentStatus()) {
      // No JobManager has been asked yet, as after the operator's restart.
      return Optional.empty();
    }
    if (report instanceof JobReport.Ended ended) {
      return Optional.of(Verdict.ended(ended.failure()));
    }
    RuntimeSpec runtime = ingestion.getSpec().runtime();
    // Flink takes a while to notice that a TaskManager is gone.
    boolean enough =
        !readyJobManagers.isEmpty() && ready(Role.TASK_MANAGER).size() >= runtime.taskManagers();
    if (enough && report instanceof JobReport.Running running) {
      return Optional.of(
          Verdict.running(
              running.progress(), runtime.highAvailability() ? List.of(standby()) : List.of()));
    }
    return podTrouble()
        .or(this::jobTrouble)
        .or(this::recentExit)
        .or(this::overdue)
        .or(() ->
            Optional.of(
                Verdict.starting(enough ? "The job is starting." : "The pods are starting.")));
  }

  private List<PodHealth> ready(Role role) {
    return pods.stream().filter(pod -> role.playedBy(pod.pod()) && pod.ready()).toList();
  }

  private Concern standby() {
    Concern ready = Concern.well(Concern.STANDBY, "A second JobManager is ready to take over.");
    return readyJobManagers.size() > 1
        ? ready
        : ready.failing(
            "NoStandby",
            "The job runs, but no second JobManager is ready. "
                + podTrouble().map(Verdict::message).orElse("One is starting."));
  }

  private Optional<Verdict> podTrouble() {
    return firstOfPods(PodHealth::trouble).or(this::podsRefused);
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
      return recentExit()
          .filter(kill -> unexplained)
          .or(() -> Optional.of(Verdict.of(retrying.failure())));
    }
    if (report instanceof JobReport.Stalled) {
      return Optional.of(
          Verdict.degraded(
              "CommitStalled",
              "A commit has been under way for more than %d minutes. Check that the storage and the metastore answer."
                  .formatted(JobReport.Stalled.AFTER.toMinutes())));
    }
    return readyJobManagers.stream()
        .filter(pod -> report instanceof JobReport.Silent)
        // A JobManager is silent while it starts, and a standby during an election.
        .filter(pod -> pods.stream().noneMatch(other -> other.changedAfter(now.minus(RECENT))))
        .findFirst()
        .map(pod ->
            Verdict.degraded(
                "JobManagerUnreachable",
                "The pod %s does not answer the operator. Check its log, and the network between the two."
                    .formatted(pod.name())));
  }

  /** Whatever holds a start up, the status does not stay Pending. */
  private Optional<Verdict> overdue() {
    List<PodHealth> all = Stream.concat(stopping.stream(), pods.stream()).toList();
    if (all.stream().anyMatch(pod -> pod.changedAfter(now.minus(LONGEST_START)))) {
      return Optional.empty();
    }
    return all.stream()
        .min(comparing(pod -> pod.live() && pod.ready()))
        .map(pod ->
            Verdict.degraded(
                "StartOverdue",
                "The job has not started in %d minutes. See: kubectl describe pod %s, and its log."
                    .formatted(LONGEST_START.toMinutes(), pod.name())));
  }

  private Optional<Verdict> recentExit() {
    return firstOfPods(pod -> pod.explainedExitAfter(now.minus(RECENT)));
  }

  private Optional<Verdict> firstOfPods(Function<PodHealth, Optional<Verdict>> finding) {
    return pods.stream().map(finding).flatMap(Optional::stream).findFirst();
  }
}
