package io.hiveingestion.operator.watch;

import static java.util.stream.Collectors.toMap;

import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.readiness.Readiness;
import io.hiveingestion.crds.HiveIngestion;
import io.hiveingestion.crds.status.IngestionStatus;
import io.hiveingestion.operator.desired.Labels;
import io.hiveingestion.operator.desired.Role;
import io.hiveingestion.operator.flink.JobManagerClient;
import io.hiveingestion.operator.flink.JobReport;
import io.javaoperatorsdk.operator.api.reconciler.ResourceCache;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Asks every ready JobManager for its report, and wakes its ingestion when the report changes. */
public final class JobPoller extends Poller {
  /** One life of a JobManager's container. A report says nothing about the next. */
  private record Life(String podUid, int restarts) {
    static Life of(Pod pod) {
      return new Life(
          pod.getMetadata().getUid(),
          pod.getStatus().getContainerStatuses().stream()
              .mapToInt(ContainerStatus::getRestartCount)
              .sum());
    }
  }

  /** A report, when it was taken, and when the JobManager last answered. */
  private record Answer(JobReport report, Instant taken, Instant time) {}

  /** However long the statusInterval is, trouble is seen within this many polls. */
  private static final int POLLS_FOR_A_RUNNING_JOB = 5;

  private final Map<Life, Answer> answers = new ConcurrentHashMap<>();
  private final Set<Life> awaited = ConcurrentHashMap.newKeySet();
  private final JobManagerClient client;
  private final Duration statusInterval;
  private final Duration runningInterval;
  private final Supplier<Stream<Pod>> pods;
  private final ResourceCache<HiveIngestion> ingestions;

  /** Mere progress is passed on once in a {@code statusInterval}, as each is an API write. */
  public JobPoller(
      JobManagerClient client,
      Duration interval,
      Duration statusInterval,
      Supplier<Stream<Pod>> pods,
      ResourceCache<HiveIngestion> ingestions) {
    super("JobManagers", interval);
    this.client = client;
    this.statusInterval = statusInterval;
    this.runningInterval =
        Collections.min(List.of(statusInterval, interval.multipliedBy(POLLS_FOR_A_RUNNING_JOB)));
    this.pods = pods;
    this.ingestions = ingestions;
  }

  /** Empty until the JobManager has been asked. */
  public Optional<JobReport> latest(Pod jobManager) {
    return Optional.ofNullable(answers.get(Life.of(jobManager))).map(Answer::report);
  }

  @Override
  void poll() {
    Map<Life, Pod> ready =
        pods.get()
            .filter(Role.JOB_MANAGER::playedBy)
            .filter(Readiness::isPodReady)
            .collect(toMap(Life::of, pod -> pod));
    answers.keySet().retainAll(ready.keySet());
    ready.forEach((life, pod) ->
        Labels.ingestionOf(pod).stream()
            .filter(owner -> due(life, owner) && awaited.add(life))
            .forEach(owner -> ask(life, pod, owner)));
  }

  private boolean due(Life life, ResourceID owner) {
    Answer last = answers.get(life);
    boolean pending =
        ingestions
            .get(owner)
            .map(HiveIngestion::getStatus)
            .map(status -> status.phase() == IngestionStatus.Phase.PENDING)
            .orElse(true);
    return last == null
        || pending
        || !(last.report() instanceof JobReport.Running)
        || last.time().plus(runningInterval).isBefore(Instant.now());
  }

  private Answer next(@Nullable Answer before, JobReport report) {
    Instant now = Instant.now();
    return before != null
            && before.report() instanceof JobReport.Running old
            && report instanceof JobReport.Running fresh
            && old.warnings().equals(fresh.warnings())
            && before.taken().plus(statusInterval).isAfter(now)
        ? new Answer(old, before.taken(), now)
        : new Answer(report, now, now);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // A report never fails.
  private void ask(Life life, Pod pod, ResourceID owner) {
    client
        .report(pod.getStatus().getPodIP())
        .thenAccept(report -> {
          Answer before = answers.get(life);
          Answer after = next(before, report);
          answers.put(life, after);
          awaited.remove(life);
          if (before == null || !before.report().equals(after.report())) {
            wake(owner);
          }
        });
  }
}
