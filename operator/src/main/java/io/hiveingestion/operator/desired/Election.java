package io.hiveingestion.operator.desired;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.AffinityBuilder;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.ServiceAccountBuilder;
import io.fabric8.kubernetes.api.model.rbac.RoleBindingBuilder;
import io.fabric8.kubernetes.api.model.rbac.RoleBuilder;
import io.hiveingestion.crds.JobPods;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What two JobManagers need to elect a leader: one ConfigMap, and the right to touch no other. */
record Election(Pods pods) {
  /** Flink would create a ConfigMap that has no record, and it may not create any. */
  private static final Map<String, String> NO_LEADER =
      Map.of(
          "control-plane.alpha.kubernetes.io/leader",
          """
          {"holderIdentity":"","leaseDuration":1,"acquireTime":"1970-01-01T00:00:00.000000Z","renewTime":"1970-01-01T00:00:00.000000Z","leaderTransitions":0}\
          """);

  List<HasMetadata> objects() {
    Names names = pods.names();
    ObjectMeta shared = names.metadata(names.shared());
    List<HasMetadata> objects = new ArrayList<>();
    objects.add(
        new ConfigMapBuilder()
            .withNewMetadataLike(names.metadata(configMap()))
            .addToLabels(Labels.COMPONENT, Labels.ELECTION)
            .addToAnnotations(NO_LEADER)
            .endMetadata()
            .build());
    if (pods.spec().runtime().serviceAccountName() == null) {
      objects.add(new ServiceAccountBuilder().withMetadata(shared).build());
    }
    objects.add(
        new RoleBuilder()
            .withMetadata(shared)
            .addNewRule()
            .withApiGroups("")
            .withResources("configmaps")
            .withResourceNames(configMap())
            .withVerbs("get", "list", "watch", "update", "patch")
            .endRule()
            .build());
    objects.add(
        new RoleBindingBuilder()
            .withMetadata(shared)
            .withNewRoleRef("rbac.authorization.k8s.io", "Role", names.shared())
            .addNewSubject(null, "ServiceAccount", account(), shared.getNamespace())
            .build());
    return objects;
  }

  /** TaskManagers take part too, to learn who leads. */
  PodTemplateSpec join(Role role, PodTemplateSpec template) {
    PodSpec pod = template.getSpec();
    pod.setServiceAccountName(account());
    pod.setAutomountServiceAccountToken(true);
    List<EnvVar> variables = pod.getContainers().getFirst().getEnv();
    variables.add(new EnvVar(JobPods.LEADER_CONFIG_MAP, configMap(), null));
    variables.add(Pods.variable(JobPods.POD_NAMESPACE, "metadata.namespace"));
    if (role == Role.JOB_MANAGER) {
      pod.setAffinity(
          new AffinityBuilder(pod.getAffinity())
              .withNewPodAntiAffinity()
              .addNewPreferredDuringSchedulingIgnoredDuringExecution()
              .withWeight(100)
              .withNewPodAffinityTerm()
              .withTopologyKey("kubernetes.io/hostname")
              .withLabelSelector(Network.selector(pods.names().labels(role)))
              .endPodAffinityTerm()
              .endPreferredDuringSchedulingIgnoredDuringExecution()
              .endPodAntiAffinity()
              .build());
    }
    return template;
  }

  private String configMap() {
    return pods.names().leader();
  }

  private String account() {
    return requireNonNullElse(pods.spec().runtime().serviceAccountName(), pods.names().shared());
  }
}
