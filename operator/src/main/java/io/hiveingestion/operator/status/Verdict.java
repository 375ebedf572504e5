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
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.CaseUtils;
import org.jspecify.annotations.Nullable;

/**
 * How an ingestion is doing, and why.
 *
 * @param lastRun of a batch job, if one is known to have ended
 */
public record Verdict(
    Phase phase,
    boolean ready,
    String reason,
    String message,
    @Nullable Progress progress,
    @Nullable RunResult lastRun) {
  private static final String READY = "Ready";
  private static final int LONGEST_MESSAGE = 4096;

  public Verdict {
    message = abbreviate(message);
  }

  Verdict(Phase phase, boolean ready, String reason, String message) {
    this(phase, ready, reason, message, null, null);
  }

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
    return new Verdict(
        Phase.RUNNING, true, "Running", "The job is committing or caught up.", progress, null);
  }

  public static Verdict starting(String message) {
    return new Verdict(Phase.PENDING, false, "Starting", message);
  }

  static Verdict scheduled(String schedule) {
    return new Verdict(
        Phase.PENDING,
        true,
        "Scheduled",
        "This spec has not run yet. Its schedule is '%s'.".formatted(schedule));
  }

  static Verdict degraded(String reason, String message) {
    return new Verdict(Phase.DEGRADED, false, reason, message);
  }

  static Verdict of(Failure failure) {
    return new Verdict(
        failure.reason().permanent() ? Phase.FAILED : Phase.DEGRADED,
        false,
        CaseUtils.toCamelCase(failure.reason().name(), true, '_'),
        failure.message());
  }

  /** A job that Flink has given up, whatever the reason. */
  static Verdict ended(Failure failure) {
    return new Verdict(
        Phase.FAILED,
        false,
        of(failure).reason(),
        failure.message() + " To try again, change the spec or delete the JobManager's pod.");
  }

  Verdict after(RunResult run) {
    return new Verdict(phase, ready, reason, message, run.progress(), run);
  }

  static String abbreviate(String message) {
    return StringUtils.abbreviate(message, LONGEST_MESSAGE);
  }

  /** Equal to the resource's status if there is no news. The last progress and run are kept. */
  public IngestionStatus toStatus(HiveIngestion ingestion, Instant now) {
    Optional<IngestionStatus> previous = Optional.ofNullable(ingestion.getStatus());
    long generation = ingestion.getMetadata().getGeneration();
    String readiness = ready ? "True" : "False";
    String since =
        previous.map(IngestionStatus::conditions).orElse(List.of()).stream()
            .filter(old -> READY.equals(old.getType()) && readiness.equals(old.getStatus()))
            .map(Condition::getLastTransitionTime)
            .findAny()
            .orElseGet(() -> now.truncatedTo(SECONDS).toString());
    Condition condition =
        new ConditionBuilder()
            .withType(READY)
            .withStatus(readiness)
            .withReason(reason)
            .withMessage(message)
            .withObservedGeneration(generation)
            .withLastTransitionTime(since)
            .build();
    Optional<RunResult> run = Optional.ofNullable(lastRun).or(() -> RunResult.recorded(ingestion));
    return new IngestionStatus(
        generation,
        phase,
        Stream.concat(Stream.of(condition), run.map(RunResult::toCondition).stream()).toList(),
        progress != null ? progress : previous.map(IngestionStatus::progress).orElse(null));
  }
}
