package io.hiveingestion.operator.desired;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.EnvVarBuilder;
import io.fabric8.kubernetes.api.model.KeyToPathBuilder;
import io.fabric8.kubernetes.api.model.LocalObjectReference;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.SecurityContext;
import io.fabric8.kubernetes.api.model.SecurityContextBuilder;
import io.hiveingestion.crds.JobPods;
import io.hiveingestion.crds.spec.IngestionSpec;
import io.hiveingestion.crds.spec.LocalRef;
import io.hiveingestion.crds.spec.RuntimeSpec;
import io.hiveingestion.crds.spec.SecretKeyRef;
import io.hiveingestion.crds.spec.VolumeSpec;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** The pods of one revision. The image works out Flink's settings from the spec and its limits. */
record Pods(Names names, IngestionSpec spec, String image, String revision) {
  private static final String SPEC_FOLDER = "/etc/hive-ingestion";
  private static final String SPEC_FILE = "ingestion.yaml";

  /** The key names the revision, so that a pod cannot start on a stale copy of the ConfigMap. */
  String fileKey() {
    return revision + ".yaml";
  }

  PodTemplateSpec template(Role role, Container container) {
    RuntimeSpec runtime = spec.runtime();
    return new PodTemplateSpec(
        metadata(role),
        Placement.of(runtime)
            .withServiceAccountName(runtime.serviceAccountName())
            .withAutomountServiceAccountToken(false)
            .withEnableServiceLinks(false)
            .withImagePullSecrets(
                runtime.imagePullSecrets().stream()
                    .map(secret -> new LocalObjectReference(secret.name()))
                    .toList())
            .withContainers(container)
            .withVolumes(mounts().stream().map(Mount::volume).toList())
            .build());
  }

  ObjectMeta metadata(Role role) {
    return new ObjectMetaBuilder()
        .addToLabels(spec.runtime().labels())
        .addToLabels(names.labels(role))
        .addToLabels(Labels.REVISION, revision)
        .addToAnnotations(spec.runtime().annotations())
        .addToAnnotations(Labels.INGESTION_ANNOTATION, names.ingestion())
        .build();
  }

  ContainerBuilder container(Role role, Size size, String lastArgument) {
    return new ContainerBuilder()
        .withName(role.id())
        .withImage(image)
        .withImagePullPolicy("IfNotPresent")
        .withArgs(role.id(), SPEC_FOLDER + "/" + SPEC_FILE, lastArgument)
        .withEnv(variables())
        .withNewResources()
        .addToRequests("cpu", size.cpu())
        .addToRequests("memory", size.memory())
        .addToLimits("memory", size.memory())
        .endResources()
        .withTerminationMessagePath(JobPods.TERMINATION_LOG)
        .withSecurityContext(restricted())
        .withVolumeMounts(mounts().stream().map(Mount::place).toList());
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

  private List<EnvVar> variables() {
    List<EnvVar> variables = new ArrayList<>();
    // The kubelet would put another variable's value in the place of $(NAME).
    new TreeMap<>(spec.runtime().env())
        .forEach((name, value) -> variables.add(new EnvVar(name, value.replace("$", "$$"), null)));
    Set<SecretKeyRef> secrets = new TreeSet<>(Comparator.comparing(SecretKeyRef::variable));
    secrets.addAll(spec.secrets().values());
    for (SecretKeyRef secret : secrets) {
      variables.add(
          new EnvVarBuilder()
              .withName(secret.variable())
              .withNewValueFrom()
              .withNewSecretKeyRef(secret.key(), secret.name(), null)
              .endValueFrom()
              .build());
    }
    return variables;
  }

  private List<Mount> mounts() {
    List<Mount> mounts = new ArrayList<>();
    mounts.add(
        Mount.configMap(
            "spec",
            SPEC_FOLDER,
            names.shared(),
            new KeyToPathBuilder().withKey(fileKey()).withPath(SPEC_FILE).build()));
    mounts.add(Mount.scratch("/tmp"));
    LocalRef hive = spec.hive().configMapRef();
    if (hive != null) {
      mounts.add(Mount.configMap("hive", JobPods.HIVE_CONFIG_FOLDER, hive.name()));
    }
    Collection<SecretKeyRef> files = spec.hive().secretFiles().values();
    if (!files.isEmpty()) {
      mounts.add(Mount.secretFiles("secrets", JobPods.SECRET_FILES_FOLDER, files));
    }
    for (VolumeSpec volume : spec.runtime().volumes()) {
      mounts.add(Mount.of("volume-" + mounts.size(), volume));
    }
    return mounts;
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
