package io.hiveingestion.operator;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.batch.v1.CronJob;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicy;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.hiveingestion.crds.HiveIngestion;
import io.hiveingestion.crds.check.Problems;
import io.hiveingestion.crds.check.SpecRules;
import io.hiveingestion.crds.status.IngestionStatus;
import io.hiveingestion.operator.desired.CronZone;
import io.hiveingestion.operator.desired.DesiredResources;
import io.hiveingestion.operator.desired.Labels;
import io.hiveingestion.operator.desired.OperatorSettings;
import io.hiveingestion.operator.flink.JobManagerClient;
import io.hiveingestion.operator.flink.JobPoller;
import io.hiveingestion.operator.status.BatchObservation;
import io.hiveingestion.operator.status.Observation;
import io.hiveingestion.operator.status.RunResult;
import io.hiveingestion.operator.status.Verdict;
import io.javaoperatorsdk.operator.api.config.informer.InformerEventSourceConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.ErrorStatusUpdateControl;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.api.reconciler.MaxReconciliationInterval;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.javaoperatorsdk.operator.processing.event.source.informer.InformerEventSource;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** Applies what a resource asks for and reports what is seen. It decides neither. */
@ControllerConfiguration(
    name = Labels.OPERATOR,
    // Some verdicts depend on the time, and a refused write is worth another try.
    maxReconciliationInterval =
        @MaxReconciliationInterval(interval = 1, timeUnit = TimeUnit.MINUTES))
final class IngestionReconciler implements Reconciler<HiveIngestion> {
  private final OperatorSettings settings;
  private final JobManagerClient jobManagers;
  private final Duration pollInterval;
  private final List<OwnedResources<?>> owned;

  IngestionReconciler(
      OperatorSettings settings, JobManagerClient jobManagers, Duration pollInterval) {
    this.settings = settings;
    this.jobManagers = jobManagers;
    this.pollInterval = pollInterval;
    // Pods come last, after all that they need.
    this.owned =
        List.of(
            new OwnedResources<>(ConfigMap.class, settings),
            new OwnedResources<>(NetworkPolicy.class, settings),
            new OwnedResources<>(Service.class, settings),
            new OwnedResources<>(Deployment.class, settings),
            new OwnedResources<>(CronJob.class, settings),
            new OwnedJobs(settings));
  }

  @Override
  public List<EventSource<?, HiveIngestion>> prepareEventSources(
      EventSourceContext<HiveIngestion> context) {
    InformerEventSource<Pod, HiveIngestion> pods =
        new InformerEventSource<>(
            InformerEventSourceConfiguration.from(Pod.class, HiveIngestion.class)
                .withLabelSelector(Labels.MANAGED)
                .withSecondaryToPrimaryMapper(IngestionReconciler::ingestionOf)
                .build(),
            context);
    List<EventSource<?, HiveIngestion>> sources = new ArrayList<>();
    sources.add(pods);
    sources.add(
        new JobPoller(jobManagers, pollInterval, pods::list, IngestionReconciler::ingestionOf));
    owned.forEach(kind -> sources.add(kind.initEventSource(context)));
    return sources;
  }

  @Override
  public UpdateControl<HiveIngestion> reconcile(
      HiveIngestion ingestion, Context<HiveIngestion> context) {
    return applyAndObserve(ingestion, context)
        .flatMap(verdict -> statusChange(ingestion, verdict))
        .map(UpdateControl::patchStatus)
        .orElseGet(UpdateControl::noUpdate);
  }

  @Override
  public ErrorStatusUpdateControl<HiveIngestion> updateErrorStatus(
      HiveIngestion ingestion, Context<HiveIngestion> context, Exception error) {
    // The first refusal may only be a race with the garbage collector.
    boolean repeated = context.getRetryInfo().orElseThrow().getAttemptCount() > 0;
    if (repeated && error instanceof KubernetesClientException e && e.getStatus() != null) {
      return statusChange(ingestion, Verdict.refused(e.getStatus()))
          .map(ErrorStatusUpdateControl::patchStatus)
          .orElseGet(ErrorStatusUpdateControl::noStatusUpdate);
    }
    return ErrorStatusUpdateControl.defaultErrorProcessing();
  }

  private Optional<Verdict> applyAndObserve(
      HiveIngestion ingestion, Context<HiveIngestion> context) {
    if (RunResult.isFinal(ingestion)) {
      // Nothing is made again, whatever has been cleaned up and whatever this version would make.
      return Optional.of(
          observeBatch(ingestion, DesiredResources.of(ingestion, settings), context));
    }
    Problems problems = new Problems();
    SpecRules.check(ingestion.getSpec(), problems);
    if (problems.all().isEmpty()) {
      CronZone.check(ingestion.getSpec(), problems);
    }
    if (!problems.all().isEmpty()) {
      // Such a spec may hold a secret, so nothing is made from it.
      return Optional.of(Verdict.invalid(problems.all()));
    }
    DesiredResources desired = DesiredResources.of(ingestion, settings);
    if (context.getSecondaryResourcesAsStream(Pod.class).anyMatch(desired::waitsFor)) {
      owned.forEach(kind -> kind.prune(ingestion, context));
      return Optional.of(Verdict.starting("The pods of the previous spec are stopping."));
    }
    owned.forEach(kind -> kind.reconcile(ingestion, context));
    return ingestion.getSpec().batch()
        ? Optional.of(observeBatch(ingestion, desired, context))
        : observeStream(ingestion, desired, context);
  }

  private static Verdict observeBatch(
      HiveIngestion ingestion, DesiredResources desired, Context<HiveIngestion> context) {
    return new BatchObservation(
            desired,
            context.getSecondaryResources(Job.class),
            context.getSecondaryResources(Pod.class),
            Instant.now())
        .verdict(ingestion);
  }

  private static Optional<Verdict> observeStream(
      HiveIngestion ingestion, DesiredResources desired, Context<HiveIngestion> context) {
    JobPoller jobs =
        (JobPoller) context.eventSourceRetriever().getEventSourceFor(Void.class, JobPoller.NAME);
    return new Observation(
            desired,
            context.getSecondaryResources(Deployment.class),
            context.getSecondaryResources(Pod.class),
            jobs::latest,
            Instant.now())
        .verdict(ingestion);
  }

  /** The resource with nothing but its new status, unless it has that status already. */
  private static Optional<HiveIngestion> statusChange(HiveIngestion ingestion, Verdict verdict) {
    IngestionStatus status = verdict.toStatus(ingestion, Instant.now());
    if (status.equals(ingestion.getStatus())) {
      return Optional.empty();
    }
    HiveIngestion change = new HiveIngestion();
    change.setMetadata(
        new ObjectMetaBuilder()
            .withNamespace(ingestion.getMetadata().getNamespace())
            .withName(ingestion.getMetadata().getName())
            .withUid(ingestion.getMetadata().getUid())
            .build());
    change.setStatus(status);
    return Optional.of(change);
  }

  static Set<ResourceID> ingestionOf(HasMetadata object) {
    String name = object.getMetadata().getAnnotations().get(Labels.INGESTION_ANNOTATION);
    return name == null
        ? Set.of()
        : Set.of(new ResourceID(name, object.getMetadata().getNamespace()));
  }
}
