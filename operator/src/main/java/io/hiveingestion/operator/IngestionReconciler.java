package io.hiveingestion.operator;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServiceAccount;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.batch.v1.CronJob;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicy;
import io.fabric8.kubernetes.api.model.rbac.Role;
import io.fabric8.kubernetes.api.model.rbac.RoleBinding;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.hiveingestion.crds.HiveIngestion;
import io.hiveingestion.crds.spec.IngestionSpec;
import io.hiveingestion.crds.status.IngestionStatus;
import io.hiveingestion.operator.apply.LeanClient;
import io.hiveingestion.operator.apply.OwnedResources;
import io.hiveingestion.operator.desired.DesiredResources;
import io.hiveingestion.operator.desired.Labels;
import io.hiveingestion.operator.desired.OperatorSettings;
import io.hiveingestion.operator.flink.JobManagerClient;
import io.hiveingestion.operator.status.BatchObservation;
import io.hiveingestion.operator.status.Observation;
import io.hiveingestion.operator.status.RunResult;
import io.hiveingestion.operator.status.StatusUpdate;
import io.hiveingestion.operator.status.Verdict;
import io.hiveingestion.operator.watch.ClaimPoller;
import io.hiveingestion.operator.watch.Inputs;
import io.hiveingestion.operator.watch.JobPoller;
import io.hiveingestion.operator.watch.ReferencePoller;
import io.javaoperatorsdk.operator.Operator;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.ErrorStatusUpdateControl;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.api.reconciler.MaxReconciliationInterval;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.javaoperatorsdk.operator.processing.event.source.IndexerResourceCache;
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
  /** Pods come last, after all that they need. */
  private static final List<Class<? extends HasMetadata>> KINDS =
      List.of(
          ConfigMap.class,
          ServiceAccount.class,
          Role.class,
          RoleBinding.class,
          NetworkPolicy.class,
          Service.class,
          Deployment.class,
          CronJob.class,
          Job.class);

  /** Each look at a Secret is a request to the API server, so it is taken less often. */
  private static final int POLLS_FOR_A_REFERENCE = 8;

  private final OperatorSettings settings;
  private final JobManagerClient jobManagers;
  private final Duration pollInterval;
  private final OperatorMetrics metrics;
  private final List<OwnedResources<?>> owned = new ArrayList<>();
  private JobPoller jobs;
  private ReferencePoller references;
  private ClaimPoller claims;

  IngestionReconciler(
      OperatorSettings settings,
      JobManagerClient jobManagers,
      Duration pollInterval,
      OperatorMetrics metrics) {
    this.settings = settings;
    this.jobManagers = jobManagers;
    this.pollInterval = pollInterval;
    this.metrics = metrics;
  }

  void registerWith(Operator operator, ServedNamespaces namespaces) {
    operator.register(
        this,
        controller -> {
          controller.withInformerListLimit(LeanClient.PAGE);
          if (!namespaces.names().isEmpty()) {
            controller.settingNamespaces(namespaces.names());
          }
        });
  }

  @Override
  public List<EventSource<?, HiveIngestion>> prepareEventSources(
      EventSourceContext<HiveIngestion> context) {
    IndexerResourceCache<HiveIngestion> ingestions = context.getPrimaryCache();
    InformerEventSource<Pod, HiveIngestion> pods = new OwnedResources<>(Pod.class, context).cache();
    jobs =
        new JobPoller(jobManagers, pollInterval, settings.statusInterval(), pods::list, ingestions);
    references =
        new ReferencePoller(
            context.getClient(), pollInterval.multipliedBy(POLLS_FOR_A_REFERENCE), ingestions);
    claims = new ClaimPoller(pollInterval, ingestions);
    metrics.reportOn(ingestions::list);
    KINDS.forEach(kind -> owned.add(new OwnedResources<>(kind, context)));
    List<EventSource<?, HiveIngestion>> sources =
        new ArrayList<>(List.of(pods, jobs, references, claims));
    owned.forEach(kind -> sources.add(kind.cache()));
    return sources;
  }

  @Override
  public UpdateControl<HiveIngestion> reconcile(
      HiveIngestion ingestion, Context<HiveIngestion> context) {
    return applyAndObserve(ingestion, context)
        .flatMap(verdict -> statusChange(ingestion, verdict, context))
        .map(UpdateControl::patchStatus)
        .orElseGet(UpdateControl::noUpdate);
  }

  @Override
  public ErrorStatusUpdateControl<HiveIngestion> updateErrorStatus(
      HiveIngestion ingestion, Context<HiveIngestion> context, Exception error) {
    // The first refusal may only be a race with the garbage collector.
    boolean repeated = context.getRetryInfo().orElseThrow().getAttemptCount() > 0;
    if (repeated && error instanceof KubernetesClientException e && e.getStatus() != null) {
      return statusChange(ingestion, Verdict.refused(e.getStatus().getMessage()), context)
          .map(ErrorStatusUpdateControl::patchStatus)
          .orElseGet(ErrorStatusUpdateControl::noStatusUpdate);
    }
    return ErrorStatusUpdateControl.defaultErrorProcessing();
  }

  /** Empty while the status should stay as it is. */
  private Optional<Verdict> applyAndObserve(
      HiveIngestion ingestion, Context<HiveIngestion> context) {
    IngestionSpec spec = ingestion.getSpec();
    if (RunResult.isFinal(ingestion)) {
      // Nothing is made again, whatever has been cleaned up and whatever this version would make.
      return observe(ingestion, DesiredResources.of(ingestion, settings, ""), context);
    }
    Optional<Verdict> refusal = Admission.refusal(ingestion, settings);
    // A sound schedule is suspended through its CronJob, which lets a run that is under way end.
    if (spec.suspend() && (spec.schedule() == null || refusal.isPresent())) {
      return Optional.of(
          makeRoom(ingestion, DesiredResources.NONE, context).orElseGet(Verdict::suspended));
    }
    // A refused spec may hold a secret, so nothing is made from it.
    return refusal.or(() -> run(ingestion, context));
  }

  private Optional<Verdict> run(HiveIngestion ingestion, Context<HiveIngestion> context) {
    Optional<ResourceID> holder = claims.holderOfTheTable(ingestion);
    if (holder.isPresent()) {
      owned.forEach(kind -> kind.prune(ingestion, DesiredResources.NONE));
      return holder.map(older -> Verdict.tableInUse(ingestion, older));
    }
    Inputs inputs = references.inputsOf(ingestion);
    if (inputs.trouble().isPresent()) {
      return inputs.trouble();
    }
    DesiredResources desired = DesiredResources.of(ingestion, settings, inputs.fingerprint());
    return makeRoom(ingestion, desired, context)
        .or(() -> {
          owned.forEach(kind -> kind.apply(ingestion, desired));
          return observe(ingestion, desired, context);
        });
  }

  /** Deletes what is not desired. Gives a verdict while there are pods to wait for. */
  private Optional<Verdict> makeRoom(
      HiveIngestion ingestion, DesiredResources desired, Context<HiveIngestion> context) {
    owned.forEach(kind -> kind.prune(ingestion, desired));
    return Observation.whileStopping(
        context.getSecondaryResourcesAsStream(Pod.class).filter(desired::waitsFor).toList(),
        Instant.now());
  }

  private Optional<Verdict> observe(
      HiveIngestion ingestion, DesiredResources desired, Context<HiveIngestion> context) {
    Set<Pod> pods = context.getSecondaryResources(Pod.class);
    if (ingestion.getSpec().batch()) {
      return Optional.of(
          new BatchObservation(
                  desired, context.getSecondaryResources(Job.class), pods, Instant.now())
              .verdict(ingestion));
    }
    return new Observation(
            desired,
            context.getSecondaryResources(Deployment.class),
            pods,
            jobs::latest,
            Instant.now())
        .verdict(ingestion);
  }

  /** The resource with nothing but its new status, unless it has that status already. */
  private static Optional<HiveIngestion> statusChange(
      HiveIngestion ingestion, Verdict verdict, Context<HiveIngestion> context) {
    Instant now = Instant.now();
    IngestionStatus status = new StatusUpdate(ingestion, now).after(verdict);
    if (status.equals(ingestion.getStatus())) {
      return Optional.empty();
    }
    Events.record(context.getClient(), Events.between(ingestion, status, now));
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
}
