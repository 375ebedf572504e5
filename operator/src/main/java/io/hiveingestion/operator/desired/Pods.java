package io.hiveingestion.operator.desired;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.EnvVarBuilder;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.PodSpecBuilder;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.SecurityContext;
import io.fabric8.kubernetes.api.model.SecurityContextBuilder;
import io.hiveingestion.crds.JobPods;

/** The pods of one revision. The image works out Flink's settings from the spec and its limits. */
record Pods(Names names, String image, String revision) {
  private static final String SPEC_FOLDER = "/etc/hive-ingestion";
  private static final String SPEC_FILE = "ingestion.yaml";

  /** The key names the revision, so that a pod cannot start on a stale copy of the ConfigMap. */
  String fileKey() {
    return revision + ".yaml";
  }

  PodTemplateSpec template(Role role, Container container) {
    return new PodTemplateSpec(metadata(role), pod(container));
  }

  ObjectMeta metadata(Role role) {
    return new ObjectMetaBuilder()
        .addToLabels(names.labels(role))
        .addToLabels(Labels.REVISION, revision)
        .addToAnnotations(Labels.INGESTION_ANNOTATION, names.ingestion())
        .build();
  }

  ContainerBuilder container(Role role, Size size, String lastArgument) {
    return new ContainerBuilder()
        .withName(role.id())
        .withImage(image)
        .withImagePullPolicy("IfNotPresent")
        .withArgs(role.id(), SPEC_FOLDER + "/" + SPEC_FILE, lastArgument)
        .withNewResources()
        .addToRequests("cpu", size.cpu())
        .addToRequests("memory", size.memory())
        .addToLimits("memory", size.memory())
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

  /** A variable that holds a field of the pod itself. */
  static EnvVar variable(String name, String field) {
    return new EnvVarBuilder()
        .withName(name)
        .withNewValueFrom()
        .withNewFieldRef("v1", field)
        .endValueFrom()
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
