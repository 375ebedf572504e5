package io.hiveingestion.operator;

import io.fabric8.kubernetes.api.model.ContainerState;
import io.fabric8.kubernetes.api.model.ContainerStateBuilder;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.batch.v1.CronJob;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.api.model.batch.v1.JobBuilder;
import io.fabric8.kubernetes.api.model.batch.v1.JobStatusBuilder;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hiveingestion.crds.HiveIngestion;
import io.hiveingestion.crds.status.Counts;
import io.hiveingestion.crds.status.Progress;
import io.hiveingestion.operator.desired.OperatorSettings;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Resources as a user writes them, and pods as Kubernetes reports them. */
public final class Fixtures {
  public static final OperatorSettings SETTINGS = settings();
  public static final Instant STARTED = Instant.parse("2026-01-01T00:00:00Z");
  public static final String KERBEROS =
      "hive: {metastoreUri: 'thrift://hms:9083', kerberos: {principal: a@B, keytab: {name: login, key: keytab}, krb5Conf: {name: realm, key: krb5.conf}}}";

  private Fixtures() {}

  /** The defaults, with pairs of a variable and its value. */
  public static OperatorSettings settings(String... variables) {
    Map<String, String> environment =
        new HashMap<>(
            Map.of(
                "JOB_IMAGE",
                "job:1",
                "OPERATOR_NAMESPACE",
                "operators",
                "STATUS_INTERVAL",
                "50ms"));
    for (int i = 0; i < variables.length; i += 2) {
      environment.put(variables[i], variables[i + 1]);
    }
    return OperatorSettings.from(environment);
  }

  /** Each further line is a field of the spec. */
  public static HiveIngestion ingestion(String name, String... moreSpec) {
    return resource(
        name,
        "{kafka: {bootstrapServers: 'kafka:9092', topics: [orders]}, columns: [{name: amount, type: DOUBLE}]}",
        moreSpec);
  }

  /** With more fields of {@code source.kafka}. */
  public static HiveIngestion withKafka(String name, String fields) {
    return resource(
        name,
        "{kafka: {bootstrapServers: 'kafka:9092', topics: [orders], %s}, columns: [{name: amount, type: DOUBLE}]}"
            .formatted(fields));
  }

  public static HiveIngestion batch(String name, String... moreSpec) {
    return resource(name, "{hive: {table: raw.orders}}", moreSpec);
  }

  private static HiveIngestion resource(String name, String source, String... moreSpec) {
    String yaml =
        """
        apiVersion: hiveingestion.io/v1alpha1
        kind: HiveIngestion
        metadata: {name: "%s", namespace: team, uid: first, generation: 1}
        spec:
          source: %s
          sink: {table: ods.orders}
          %s
        """
            .formatted(name, source, String.join("\n  ", moreSpec));
    String hive = yaml.contains("  hive:") ? "" : "  hive: {metastoreUri: 'thrift://hms:9083'}\n";
    return new KubernetesSerialization().unmarshal(yaml + hive, HiveIngestion.class);
  }

  public static Progress progress(long rows) {
    return new Progress(
        0,
        STARTED.toString(),
        null,
        new Counts(rows, rows, 0, 0, 0, 0, 0, 0),
        null,
        List.of(),
        null,
        null);
  }

  public static Pod readyPod(Deployment deployment, String address) {
    return readyPod(deployment, deployment.getSpec().getTemplate(), address);
  }

  public static Pod readyPod(Job job) {
    return readyPod(job, job.getSpec().getTemplate(), "127.0.0.1");
  }

  /** The Job that Kubernetes makes for a minute of the schedule. */
  public static Job scheduledJob(CronJob cronJob, int minute) {
    var template = cronJob.getSpec().getJobTemplate();
    return new JobBuilder()
        .withNewMetadataLike(template.getMetadata())
        .withNamespace(cronJob.getMetadata().getNamespace())
        .withName(cronJob.getMetadata().getName() + "-" + minute)
        .withUid("job-" + minute)
        .withCreationTimestamp(STARTED.plusSeconds(60L * minute).toString())
        .endMetadata()
        .withSpec(template.getSpec())
        .build();
  }

  public static void exit(Pod pod, int code, String message) {
    notReady(pod, exited(code == 0 ? "Completed" : "Error", message));
    container(pod).getState().getTerminated().setExitCode(code);
    pod.getStatus().setPhase(code == 0 ? "Succeeded" : "Failed");
  }

  /** The ending is Complete or Failed. */
  public static Job end(Job job, String ending) {
    job.setStatus(
        new JobStatusBuilder()
            .addNewCondition()
            .withType(ending)
            .withStatus("True")
            .withMessage("the controller's words")
            .withLastTransitionTime(job.getMetadata().getCreationTimestamp())
            .endCondition()
            .build());
    return job;
  }

  private static Pod readyPod(HasMetadata owner, PodTemplateSpec template, String address) {
    var container = template.getSpec().getContainers().getFirst();
    return new PodBuilder()
        .withNewMetadataLike(template.getMetadata())
        .withNamespace(owner.getMetadata().getNamespace())
        .withName(owner.getMetadata().getName() + "-0")
        .withCreationTimestamp(owner.getMetadata().getCreationTimestamp())
        .addNewOwnerReference()
        .withUid(owner.getMetadata().getUid())
        .endOwnerReference()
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
    return pod.getStatus().getContainerStatuses().getFirst();
  }

  public static void notReady(Pod pod, ContainerState state) {
    pod.getStatus().getConditions().getFirst().setStatus("False");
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
