package io.hiveingestion.operator.desired;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.hiveingestion.crds.HiveIngestion;
import io.hiveingestion.crds.check.ResourceFile;
import io.hiveingestion.crds.spec.RuntimeSpec;
import java.util.List;
import java.util.stream.Stream;

/**
 * The Flink cluster that runs one ingestion: a function of the resource and the settings alone.
 *
 * @param revision changes with all that the pods run, and so replaces them
 */
public record DesiredResources(String revision, List<HasMetadata> objects) {
  public static DesiredResources of(HiveIngestion ingestion, OperatorSettings settings) {
    Names names = new Names(ingestion);
    String file = new ResourceFile(names.ingestion(), ingestion.getSpec()).toYaml();
    // With the uid, a resource that is made again does not take the old one's pods for its own.
    String revision = ContentHash.of(ingestion.getMetadata().getUid(), settings.jobImage(), file);
    Deployments deployments = new Deployments(names, settings.jobImage(), revision);
    ConfigMap configMap =
        new ConfigMapBuilder()
            .withMetadata(names.metadata(names.shared()))
            .addToData(deployments.fileKey(), file)
            .build();
    RuntimeSpec runtime = ingestion.getSpec().runtime();
    return new DesiredResources(
        revision,
        List.of(
            configMap,
            Network.policy(names, settings.namespace()),
            Network.service(names, revision),
            deployments.jobManager(),
            deployments.taskManagers(runtime)));
  }

  public <R extends HasMetadata> Stream<R> ofKind(Class<R> kind) {
    return objects.stream().filter(kind::isInstance).map(kind::cast);
  }

  public int podCount() {
    return ofKind(Deployment.class).mapToInt(each -> each.getSpec().getReplicas()).sum();
  }

  /** Whether the pod runs this spec, rather than an earlier one. */
  public boolean includes(Pod pod) {
    return revision.equals(pod.getMetadata().getLabels().get(Labels.REVISION));
  }
}
