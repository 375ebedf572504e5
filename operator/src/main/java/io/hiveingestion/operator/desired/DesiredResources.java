package io.hiveingestion.operator.desired;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.hiveingestion.crds.HiveIngestion;
import io.hiveingestion.crds.check.ResourceFile;
import io.hiveingestion.crds.spec.IngestionSpec;
import java.util.List;
import java.util.stream.Stream;

/**
 * The objects that run one ingestion: a function of the resource and the settings alone.
 *
 * @param revision tells the pods that belong from those that are to be replaced
 */
public record DesiredResources(String revision, List<HasMetadata> objects) {
  public static DesiredResources of(HiveIngestion ingestion, OperatorSettings settings) {
    IngestionSpec spec = ingestion.getSpec();
    Names names = new Names(ingestion);
    String file = new ResourceFile(names.ingestion(), spec).toYaml();
    // With the uid, a resource that is made again does not take the old one's pods for its own.
    String revision =
        spec.batch()
            ? Jobs.revision(ingestion)
            : ContentHash.of(ingestion.getMetadata().getUid(), settings.jobImage(), file);
    Pods pods = new Pods(names, settings.jobImage(), revision);
    ConfigMap configMap =
        new ConfigMapBuilder()
            .withMetadata(names.metadata(names.shared()))
            .addToData(pods.fileKey(), file)
            .build();
    if (spec.batch()) {
      return new DesiredResources(
          revision, List.of(configMap, new Jobs(ingestion, names, pods).jobOrCronJob()));
    }
    Deployments deployments = new Deployments(names, pods);
    return new DesiredResources(
        revision,
        List.of(
            configMap,
            Network.policy(names, settings.namespace()),
            Network.service(names, revision),
            deployments.jobManager(),
            deployments.taskManagers(spec.runtime())));
  }

  public <R extends HasMetadata> Stream<R> ofKind(Class<R> kind) {
    return objects.stream().filter(kind::isInstance).map(kind::cast);
  }

  public int podCount() {
    return ofKind(Deployment.class).mapToInt(each -> each.getSpec().getReplicas()).sum();
  }

  /** Whether the pod or Job is of this revision, rather than an earlier one. */
  public boolean includes(HasMetadata object) {
    return revision.equals(object.getMetadata().getLabels().get(Labels.REVISION));
  }

  /**
   * Whether nothing may start until the pod has ended. A Deployment waits for its own earlier pods,
   * but Kubernetes keeps no others apart.
   */
  public boolean waitsFor(Pod pod) {
    boolean ofTheseDeployments = podCount() > 0 && !Role.BATCH.playedBy(pod);
    return !includes(pod) && !ofTheseDeployments && !ended(pod);
  }

  public static boolean ended(Pod pod) {
    String phase = pod.getStatus() == null ? null : pod.getStatus().getPhase();
    return "Succeeded".equals(phase) || "Failed".equals(phase);
  }
}
