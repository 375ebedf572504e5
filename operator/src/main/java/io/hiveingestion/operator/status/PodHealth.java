package io.hiveingestion.operator.status;

import io.fabric8.kubernetes.api.model.ContainerState;
import io.fabric8.kubernetes.api.model.ContainerStateTerminated;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.readiness.Readiness;
import io.hiveingestion.crds.status.Failure;
import io.hiveingestion.operator.desired.DesiredResources;
import io.hiveingestion.operator.desired.Labels;
import io.hiveingestion.operator.desired.Role;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What Kubernetes says of one pod, in words that a user can act on. */
record PodHealth(Pod pod) {
  private static final String OOM_KILLED = "OOMKilled";

  /** How the JVM exits when its heap is full. */
  private static final int HEAP_FULL = 3;

  private static final Set<String> NO_IMAGE =
      Set.of("ErrImagePull", "ImagePullBackOff", "ErrImageNeverPull", "InvalidImageName");
  private static final Set<String> NO_CONTAINER =
      Set.of("CreateContainerConfigError", "CreateContainerError", "RunContainerError");

  /** Pods that are being deleted, or were evicted, are about to be replaced. */
  boolean live() {
    return !pod.isMarkedForDeletion() && pod.getStatus() != null && !DesiredResources.ended(pod);
  }

  boolean ready() {
    return Readiness.isPodReady(pod);
  }

  /** Why the pod is not ready, unless it is only starting for the first time. */
  Optional<Verdict> trouble() {
    if (ready()) {
      return Optional.empty();
    }
    // The last exit still counts while the next try runs, or a crash loop would look like a start.
    return unschedulable()
        .or(this::cannotStart)
        .or(() -> exit().or(this::lastExit).map(this::exited));
  }

  /** A container that starts again is ready long before it gets to where it failed. */
  Optional<Verdict> explainedExitAfter(Instant time) {
    return lastExit()
        .filter(exit -> outOfMemory(exit) || exit.getMessage() != null)
        .filter(exit -> after(exit.getFinishedAt(), time))
        .map(this::exited);
  }

  private boolean startedAfter(Instant time) {
    return state(ContainerState::getRunning)
        .filter(running -> after(running.getStartedAt(), time))
        .isPresent();
  }

  /** Whether the pod was made, started or told to stop since then. */
  boolean changedAfter(Instant time) {
    return startedAfter(time)
        || after(pod.getMetadata().getCreationTimestamp(), time)
        || after(pod.getMetadata().getDeletionTimestamp(), time);
  }

  Optional<ContainerStateTerminated> exit() {
    return state(ContainerState::getTerminated);
  }

  String name() {
    return pod.getMetadata().getName();
  }

  private Optional<Verdict> unschedulable() {
    return pod.getStatus().getConditions().stream()
        .filter(condition -> "Unschedulable".equals(condition.getReason()))
        .findAny()
        .map(condition ->
            Verdict.degraded(
                "Unschedulable",
                "No node can take the pod %s. Add room, or change the size or the placement in spec.runtime. The scheduler says: %s"
                    .formatted(name(), condition.getMessage())));
  }

  private Optional<Verdict> cannotStart() {
    return state(ContainerState::getWaiting)
        .filter(waiting -> waiting.getReason() != null)
        .flatMap(waiting -> {
          if (NO_IMAGE.contains(waiting.getReason())) {
            // The kubelet's own message changes with every try.
            return Optional.of(
                Verdict.degraded(
                    "ImageUnavailable",
                    "The image %s cannot be pulled. Push it, or correct spec.runtime.image, its imagePullSecrets or the operator's jobImage. See: kubectl describe pod %s"
                        .formatted(container().orElseThrow().getImage(), name())));
          }
          return NO_CONTAINER.contains(waiting.getReason())
              ? Optional.of(
                  Verdict.degraded(
                      "ContainerRefused",
                      "The pod %s cannot start: %s".formatted(name(), waiting.getMessage())))
              : Optional.empty();
        });
  }

  Verdict exited(ContainerStateTerminated exit) {
    if (outOfMemory(exit)) {
      return Verdict.degraded(
          "OutOfMemory",
          "The pod %s has run out of memory. Raise spec.runtime.%s."
              .formatted(name(), Role.JOB_MANAGER.playedBy(pod) ? "jobManagerMemory" : "memory"));
    }
    if (exit.getMessage() != null && !exit.getMessage().isBlank()) {
      return Verdict.of(Failure.in(exit.getMessage()));
    }
    return Verdict.degraded(
        "Crashed",
        "The pod %s exited with code %d. See: kubectl logs %s%s"
            .formatted(
                name(), exit.getExitCode(), Role.BATCH.playedBy(pod) ? "" : "--previous ", name()));
  }

  private Optional<ContainerStateTerminated> lastExit() {
    return container().map(ContainerStatus::getLastState).map(ContainerState::getTerminated);
  }

  private <T> Optional<T> state(Function<ContainerState, T> part) {
    return container().map(ContainerStatus::getState).map(part);
  }

  /** Ours is named after its role. A service mesh may have added another. */
  private Optional<ContainerStatus> container() {
    String role = pod.getMetadata().getLabels().get(Labels.COMPONENT);
    return pod.getStatus().getContainerStatuses().stream()
        .filter(container -> container.getName().equals(role))
        .findAny();
  }

  private static boolean outOfMemory(ContainerStateTerminated exit) {
    return OOM_KILLED.equals(exit.getReason()) || exit.getExitCode() == HEAP_FULL;
  }

  private static boolean after(@Nullable String timestamp, Instant time) {
    return timestamp != null && Instant.parse(timestamp).isAfter(time);
  }
}
