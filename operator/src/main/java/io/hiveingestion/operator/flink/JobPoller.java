package io.hiveingestion.operator.flink;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.stream.Collectors.toMap;

import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.readiness.Readiness;
import io.hiveingestion.crds.HiveIngestion;
import io.hiveingestion.operator.desired.Role;
import io.javaoperatorsdk.operator.processing.event.Event;
import io.javaoperatorsdk.operator.processing.event.source.AbstractEventSource;
import io.javaoperatorsdk.operator.processing.event.source.SecondaryToPrimaryMapper;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Asks every ready JobManager for its report, away from the reconciler's threads, and has its
 * ingestion reconciled when the report changes.
 */
public final class JobPoller extends AbstractEventSource<Void, HiveIngestion> {
  public static final String NAME = "jobs";

  private static final Logger LOG = LoggerFactory.getLogger(JobPoller.class);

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

  private final Map<Life, JobReport> reports = new ConcurrentHashMap<>();
  private final Set<Life> awaited = ConcurrentHashMap.newKeySet();
  private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
  private final JobManagerClient client;
  private final Duration interval;
  private final Supplier<Stream<Pod>> pods;
  private final SecondaryToPrimaryMapper<Pod> owners;

  public JobPoller(
      JobManagerClient client,
      Duration interval,
      Supplier<Stream<Pod>> pods,
      SecondaryToPrimaryMapper<Pod> owners) {
    super(Void.class, NAME);
    this.client = client;
    this.interval = interval;
    this.pods = pods;
    this.owners = owners;
  }

  /** Empty until the JobManager has been asked. */
  public Optional<JobReport> latest(Pod jobManager) {
    return Optional.ofNullable(reports.get(Life.of(jobManager)));
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // poll() throws nothing.
  public void start() {
    super.start();
    timer.scheduleWithFixedDelay(
        this::poll, interval.toMillis(), interval.toMillis(), MILLISECONDS);
  }

  @Override
  public void stop() {
    timer.shutdownNow();
    super.stop();
  }

  @Override
  public Set<Void> getSecondaryResources(HiveIngestion ingestion) {
    return Set.of();
  }

  private void poll() {
    try {
      Map<Life, Pod> ready =
          pods.get()
              .filter(Role.JOB_MANAGER::playedBy)
              .filter(Readiness::isPodReady)
              .collect(toMap(Life::of, pod -> pod));
      reports.keySet().retainAll(ready.keySet());
      ready.forEach(this::ask);
    } catch (RuntimeException e) {
      // The timer would silently give up for good.
      LOG.warn("Cannot poll the JobManagers.", e);
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // A report never fails.
  private void ask(Life life, Pod pod) {
    if (!awaited.add(life)) {
      return;
    }
    client
        .report(pod.getStatus().getPodIP())
        .thenAccept(
            report -> {
              boolean changed = !report.equals(reports.put(life, report));
              awaited.remove(life);
              if (changed) {
                owners
                    .toPrimaryResourceIDs(pod)
                    .forEach(owner -> getEventHandler().handleEvent(new Event(owner)));
              }
            });
  }
}
