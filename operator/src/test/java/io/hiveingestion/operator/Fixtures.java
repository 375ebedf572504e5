package io.hiveingestion.operator;

import io.fabric8.kubernetes.api.model.ContainerState;
import io.fabric8.kubernetes.api.model.ContainerStateBuilder;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hiveingestion.crds.HiveIngestion;
import io.hiveingestion.crds.status.Counts;
import io.hiveingestion.crds.status.Progress;
import io.hiveingestion.operator.desired.OperatorSettings;
import java.time.Instant;

/** Resources as a user writes them, and pods as Kubernetes reports them. */
public final class Fixtures {
  public static final OperatorSettings SETTINGS = new OperatorSettings("job:1", "operators");
  public static final Instant STARTED = Instant.parse("2026-01-01T00:00:00Z");

  private Fixtures() {}

  /** Each further line is a field of the spec. */
  public static HiveIngestion ingestion(String name, String... moreSpec) {
    String yaml =
        """
        apiVersion: hiveingestion.io/v1alpha1
        kind: HiveIngestion
        metadata: {name: "%s", namespace: team, uid: first, generation: 1}
        spec:
          source:
            kafka: {bootstrapServers: "kafka:9092", topics: [orders]}
            columns: [{name: amount, type: DOUBLE}]
          sink: {table: ods.orders}
          %s
        """
            .formatted(name, String.join("\n  ", moreSpec));
    String hive = yaml.contains("  hive:") ? "" : "  hive: {metastoreUri: 'thrift://hms:9083'}\n";
    return new KubernetesSerialization().unmarshal(yaml + hive, HiveIngestion.class);
  }

  public static Progress progress(long rows) {
    return new Progress(0, STARTED.toString(), null, new Counts(rows, rows, 0, 0, 0, 0, 0));
  }

  public static Pod readyPod(Deployment deployment, String address) {
    var template = deployment.getSpec().getTemplate();
    var container = template.getSpec().getContainers().get(0);
    return new PodBuilder()
        .withNewMetadataLike(template.getMetadata())
        .withNamespace(deployment.getMetadata().getNamespace())
        .withName(deployment.getMetadata().getName() + "-0")
        .endMetadata()
        .withSpec(template.getSpec())
        .withNewStatus()
        .withPhase("Running")
        .withPodIP(address)
        .addNewCondition()
        .withType("Ready")
        .withStatus("True")
        .endCondition()
        .addNewContainerStatus()
        .withName(container.getName())
        .withImage(container.getImage())
        .withRestartCount(0)
        .withState(running())
        .endContainerStatus()
        .endStatus()
        .build();
  }

  public static ContainerStatus container(Pod pod) {
    return pod.getStatus().getContainerStatuses().get(0);
  }

  public static void notReady(Pod pod, ContainerState state) {
    pod.getStatus().getConditions().get(0).setStatus("False");
    container(pod).setState(state);
  }

  public static ContainerState running() {
    return new ContainerStateBuilder().withNewRunning(STARTED.toString()).build();
  }

  public static ContainerState waiting(String reason) {
    return new ContainerStateBuilder().withNewWaiting("the kubelet's words", reason).build();
  }

  public static ContainerState exited(String reason, String message) {
    return new ContainerStateBuilder()
        .withNewTerminated()
        .withReason(reason)
        .withMessage(message)
        .withExitCode(1)
        .withFinishedAt(STARTED.toString())
        .endTerminated()
        .build();
  }
}
