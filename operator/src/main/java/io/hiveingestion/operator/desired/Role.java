package io.hiveingestion.operator.desired;

import io.fabric8.kubernetes.api.model.Pod;
import io.hiveingestion.crds.JobPods;

/** The two kinds of pod in a Flink cluster. */
public enum Role {
  JOB_MANAGER(JobPods.JOB_MANAGER_ROLE),
  TASK_MANAGER(JobPods.TASK_MANAGER_ROLE);

  private final String id;

  Role(String id) {
    this.id = id;
  }

  String id() {
    return id;
  }

  public boolean playedBy(Pod pod) {
    return id.equals(pod.getMetadata().getLabels().get(Labels.COMPONENT));
  }
}
