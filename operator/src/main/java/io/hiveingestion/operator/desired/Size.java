package io.hiveingestion.operator.desired;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.Quantity;
import io.hiveingestion.crds.spec.RuntimeSpec;

/** What a container asks for. Its memory is its limit too. */
record Size(Quantity memory, Quantity cpu) {
  private static final int TASK_MANAGER_MIB = 512;
  private static final int PLANNER_MIB = 384;
  private static final int SLOT_MIB = 384;
  private static final int SLOT_MILLICORES = 200;

  static Size jobManager() {
    return new Size(new Quantity("640Mi"), new Quantity("100m"));
  }

  static Size taskManager(RuntimeSpec runtime) {
    return worker(runtime, TASK_MANAGER_MIB, runtime.slotsPerTaskManager());
  }

  /** One process plans the job and runs all its threads. */
  static Size batch(RuntimeSpec runtime) {
    return worker(runtime, TASK_MANAGER_MIB + PLANNER_MIB, runtime.parallelism());
  }

  private static Size worker(RuntimeSpec runtime, int baseMib, int slots) {
    return new Size(
        new Quantity(requireNonNullElse(runtime.memory(), (baseMib + slots * SLOT_MIB) + "Mi")),
        new Quantity(slots * SLOT_MILLICORES + "m"));
  }
}
