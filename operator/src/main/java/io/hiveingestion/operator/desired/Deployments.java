package io.hiveingestion.operator.desired;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.IntOrString;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.PodSpecBuilder;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.SecurityContext;
import io.fabric8.kubernetes.api.model.SecurityContextBuilder;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.apps.DeploymentBuilder;
import io.hiveingestion.crds.JobPods;
import io.hiveingestion.crds.spec.RuntimeSpec;

/** The pods of one revision. The image works out Flink's settings from the spec and its limits. */
record Deployments(Names names, String image, String revision) {
  private static final int JOB_MANAGER_MIB = 640;
  private static final int TASK_MANAGER_MIB = 512;
  private static final int SLOT_MIB = 384;
  private static final int JOB_MANAGER_MILLICORES = 100;
  private static final int SLOT_MILLICORES = 200;

  private static final String SPEC_FOLDER = "/etc/hive-ingestion";
  private static final String SPEC_FILE = "ingestion.yaml";

  /** The key names the revision, so that a pod cannot start on a stale copy of the ConfigMap. */
  String fileKey() {
    return revision + ".yaml";
  }

  Deployment jobManager() {
    // No port is open during the JobManager's first checks, so no probe may kill it.
    Container container =
        container(Role.JOB_MANAGER, JOB_MANAGER_MIB, JOB_MANAGER_MILLICORES)
            .withNewReadinessProbe()
            .withNewTcpSocket()
            .withPort(new IntOrString(JobPods.REST_PORT))
            .endTcpSocket()
            .withPeriodSeconds(2)
            .endReadinessProbe()
            .build();
    return deployment(Role.JOB_MANAGER, 1, container);
  }

  Deployment taskManagers(RuntimeSpec runtime) {
    int slots = runtime.slotsPerTaskManager();
    Container container =
        container(Role.TASK_MANAGER, TASK_MANAGER_MIB + slots * SLOT_MIB, slots * SLOT_MILLICORES)
            .build();
    return deployment(Role.TASK_MANAGER, runtime.taskManagers(), container);
  }

  private Deployment deployment(Role role, int replicas, Container container) {
    return new DeploymentBuilder()
        .withMetadata(names.metadata(names.of(role)))
        .withNewSpec()
        .withReplicas(replicas)
        .withRevisionHistoryLimit(0)
        .withNewStrategy()
        .withType("Recreate")
        .endStrategy()
        .withNewSelector()
        .withMatchLabels(names.labels(role))
        .endSelector()
        .withNewTemplate()
        .withNewMetadata()
        .addToLabels(names.labels(role))
        .addToLabels(Labels.REVISION, revision)
        .addToAnnotations(Labels.INGESTION_ANNOTATION, names.ingestion())
        .endMetadata()
        .withSpec(pod(container))
        .endTemplate()
        .endSpec()
        .build();
  }

  private PodSpec pod(Container container) {
    return new PodSpecBuilder()
        .withAutomountServiceAccountToken(false)
        .withEnableServiceLinks(false)
        .withContainers(container)
        .addNewVolume()
        .withName("spec")
        .withNewConfigMap()
        .withName(names.shared())
        .addNewItem()
        .withKey(fileKey())
        .withPath(SPEC_FILE)
        .endItem()
        .endConfigMap()
        .endVolume()
        .addNewVolume()
        .withName("tmp")
        .withNewEmptyDir()
        .endEmptyDir()
        .endVolume()
        .build();
  }

  private ContainerBuilder container(Role role, int mebibytes, int millicores) {
    Quantity memory = new Quantity(mebibytes + "Mi");
    return new ContainerBuilder()
        .withName(role.id())
        .withImage(image)
        .withImagePullPolicy("IfNotPresent")
        .withArgs(role.id(), SPEC_FOLDER + "/" + SPEC_FILE, names.of(Role.JOB_MANAGER))
        .addNewEnv()
        .withName(JobPods.POD_IP)
        .withNewValueFrom()
        .withNewFieldRef("v1", "status.podIP")
        .endValueFrom()
        .endEnv()
        .withNewResources()
        .addToRequests("cpu", new Quantity(millicores + "m"))
        .addToRequests("memory", memory)
        .addToLimits("memory", memory)
        .endResources()
        .withTerminationMessagePath(JobPods.TERMINATION_LOG)
        .withSecurityContext(restricted())
        .addNewVolumeMount()
        .withName("spec")
        .withMountPath(SPEC_FOLDER)
        .withReadOnly(true)
        .endVolumeMount()
        .addNewVolumeMount()
        .withName("tmp")
        .withMountPath("/tmp")
        .endVolumeMount();
  }

  private static SecurityContext restricted() {
    return new SecurityContextBuilder()
        .withRunAsNonRoot(true)
        .withAllowPrivilegeEscalation(false)
        .withReadOnlyRootFilesystem(true)
        .withNewCapabilities()
        .withDrop("ALL")
        .endCapabilities()
        .withNewSeccompProfile()
        .withType("RuntimeDefault")
        .endSeccompProfile()
        .build();
  }
}
