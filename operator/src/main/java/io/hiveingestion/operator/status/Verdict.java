package io.hiveingestion.operator.status;

import static java.net.HttpURLConnection.HTTP_CONFLICT;
import static java.time.temporal.ChronoUnit.SECONDS;

import io.fabric8.kubernetes.api.model.Condition;
import io.fabric8.kubernetes.api.model.ConditionBuilder;
import io.fabric8.kubernetes.api.model.Status;
import io.hiveingestion.crds.HiveIngestion;
import io.hiveingestion.crds.check.InvalidSpecException;
import io.hiveingestion.crds.check.Problem;
import io.hiveingestion.crds.status.Failure;
import io.hiveingestion.crds.status.IngestionStatus;
import io.hiveingestion.crds.status.IngestionStatus.Phase;
import io.hiveingestion.crds.status.Progress;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.CaseUtils;
import org.jspecify.annotations.Nullable;

/** How an ingestion is doing, and why. */
public record Verdict(Phase phase, String reason, String message, @Nullable Progress progress) {
  private static final String READY = "Ready";
  private static final int LONGEST_MESSAGE = 4096;

  public static Verdict invalid(List<Problem> problems) {
    return of(Failure.in(new InvalidSpecException(problems).toString()));
  }

  /** The API server keeps refusing one of the ingestion's objects. */
  public static Verdict refused(Status answer) {
    // The server's own words for a name that is taken are about versions.
    String hint =
        Objects.equals(answer.getCode(), HTTP_CONFLICT)
            ? ". If another object has that name, remove it or rename the ingestion."
            : "";
    return refused(answer.getMessage() + hint);
  }

  static Verdict refused(String cause) {
    return degraded("ObjectRefused", "Kubernetes refuses one of the job's objects: " + cause);
  }

  static Verdict running(Progress progress) {
    return new Verdict(Phase.RUNNING, "Running", "The job is committing or caught up.", progress);
  }

  static Verdict starting(String message) {
    return new Verdict(Phase.PENDING, "Starting", message, null);
  }

  static Verdict degraded(String reason, String message) {
    return new Verdict(Phase.DEGRADED, reason, message, null);
  }

  static Verdict of(Failure failure) {
    return new Verdict(
        failure.reason().permanent() ? Phase.FAILED : Phase.DEGRADED,
        CaseUtils.toCamelCase(failure.reason().name(), true, '_'),
        failure.message(),
        null);
  }

  /** A job that Flink has given up, whatever the reason. */
  static Verdict ended(Failure failure) {
    return new Verdict(
        Phase.FAILED,
        of(failure).reason(),
        failure.message() + " To try again, change the spec or delete the JobManager's pod.",
        null);
  }

  /** Equal to the resource's status if there is no news. The last known progress is kept. */
  public IngestionStatus toStatus(HiveIngestion ingestion, Instant now) {
    Optional<IngestionStatus> previous = Optional.ofNullable(ingestion.getStatus());
    long generation = ingestion.getMetadata().getGeneration();
    String ready = phase == Phase.RUNNING ? "True" : "False";
    String since =
        previous.map(IngestionStatus::conditions).orElse(List.of()).stream()
            .filter(old -> READY.equals(old.getType()) && ready.equals(old.getStatus()))
            .map(Condition::getLastTransitionTime)
            .findAny()
            .orElseGet(() -> now.truncatedTo(SECONDS).toString());
    Condition condition =
        new ConditionBuilder()
            .withType(READY)
            .withStatus(ready)
            .withReason(reason)
            .withMessage(StringUtils.abbreviate(message, LONGEST_MESSAGE))
            .withObservedGeneration(generation)
            .withLastTransitionTime(since)
            .build();
    return new IngestionStatus(
        generation,
        phase,
        List.of(condition),
        progress != null ? progress : previous.map(IngestionStatus::progress).orElse(null));
  }
}
