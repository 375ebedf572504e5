package io.hiveingestion.operator;

import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.hiveingestion.crds.HiveIngestion;
import io.hiveingestion.operator.desired.OperatorSettings;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.processing.dependent.Matcher;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.SecondaryToPrimaryMapper;
import java.util.Map;
import java.util.Set;

/** Watches all of an ingestion's Jobs, but leaves those of its CronJob to Kubernetes. */
final class OwnedJobs extends OwnedResources<Job> implements SecondaryToPrimaryMapper<Job> {
  OwnedJobs(OperatorSettings settings) {
    super(Job.class, settings);
  }

  @Override
  public Set<ResourceID> toPrimaryResourceIDs(Job job) {
    return IngestionReconciler.ingestionOf(job);
  }

  @Override
  public Map<ResourceID, Job> getSecondaryResources(
      HiveIngestion ingestion, Context<HiveIngestion> context) {
    return byId(
        context
            .getSecondaryResourcesAsStream(Job.class)
            .filter(job -> job.hasOwnerReferenceFor(ingestion)));
  }

  /** A Job's pod cannot be changed, so a run ends as it began. */
  @Override
  public Matcher.Result<Job> match(
      Job actual, Job desired, HiveIngestion ingestion, Context<HiveIngestion> context) {
    return Matcher.Result.computed(true, desired);
  }
}
