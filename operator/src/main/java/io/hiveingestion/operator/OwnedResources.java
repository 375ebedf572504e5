package io.hiveingestion.operator;

import static java.util.stream.Collectors.toMap;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.hiveingestion.crds.HiveIngestion;
import io.hiveingestion.operator.desired.DesiredResources;
import io.hiveingestion.operator.desired.Labels;
import io.hiveingestion.operator.desired.OperatorSettings;
import io.javaoperatorsdk.operator.api.config.informer.InformerEventSourceConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.processing.dependent.BulkDependentResource;
import io.javaoperatorsdk.operator.processing.dependent.kubernetes.CRUDKubernetesDependentResource;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Keeps an ingestion's objects of one kind equal to the desired ones, and writes only then. */
class OwnedResources<R extends HasMetadata>
    extends CRUDKubernetesDependentResource<R, HiveIngestion>
    implements BulkDependentResource<R, HiveIngestion, ResourceID> {
  private final OperatorSettings settings;

  OwnedResources(Class<R> kind, OperatorSettings settings) {
    super(kind, kind.getSimpleName());
    this.settings = settings;
  }

  @Override
  public Map<ResourceID, R> desiredResources(
      HiveIngestion ingestion, Context<HiveIngestion> context) {
    return byId(DesiredResources.of(ingestion, settings).ofKind(resourceType()));
  }

  @Override
  public Map<ResourceID, R> getSecondaryResources(
      HiveIngestion ingestion, Context<HiveIngestion> context) {
    return byId(context.getSecondaryResourcesAsStream(resourceType()));
  }

  /** Deletes what is not desired, and makes nothing. */
  void prune(HiveIngestion ingestion, Context<HiveIngestion> context) {
    Set<ResourceID> desired = desiredResources(ingestion, context).keySet();
    getSecondaryResources(ingestion, context)
        .forEach(
            (id, object) -> {
              if (!desired.contains(id)) {
                deleteTargetResource(ingestion, object, id, context);
              }
            });
  }

  @Override
  protected InformerEventSourceConfiguration.Builder<R> informerConfigurationBuilder(
      EventSourceContext<HiveIngestion> context) {
    return super.informerConfigurationBuilder(context).withLabelSelector(Labels.MANAGED);
  }

  Map<ResourceID, R> byId(Stream<R> resources) {
    return resources.collect(toMap(ResourceID::fromResource, resource -> resource));
  }
}
