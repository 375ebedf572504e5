package io.hiveingestion.operator.desired;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.IntOrString;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.apps.DeploymentBuilder;
import io.hiveingestion.crds.JobPods;
import io.hiveingestion.crds.spec.RuntimeSpec;

/** The Flink cluster of a stream. */
record Deployments(Names names, Pods pods) {
  Deployment jobManager() {
    // No port is open during the JobManager's first checks, so no probe may kill it.
    Container container =
        container(Role.JOB_MANAGER, Size.jobManager())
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
    Container container = container(Role.TASK_MANAGER, Size.taskManager(runtime)).build();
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
        .withTemplate(pods.template(role, container))
        .endSpec()
        .build();
  }

  private ContainerBuilder container(Role role, Size size) {
    return pods.container(role, size, names.of(Role.JOB_MANAGER))
        .withEnv(Pods.variable(JobPods.POD_IP, "status.podIP"));
  }
}
