package io.hiveingestion.operator.desired;

import io.fabric8.kubernetes.api.model.Pod;
import io.hiveingestion.crds.JobPods;

/** The kinds of pod: a stream has the two of a Flink cluster, and a batch job has one. */
public enum Role {
  JOB_MANAGER(JobPods.JOB_MANAGER_ROLE),
  TASK_MANAGER(JobPods.TASK_MANAGER_ROLE),
  BATCH(JobPods.BATCH_ROLE);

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
