package io.hiveingestion.operator.status;

import io.fabric8.kubernetes.api.model.Condition;
import io.fabric8.kubernetes.api.model.ConditionBuilder;
import io.hiveingestion.crds.HiveIngestion;
import io.hiveingestion.crds.status.IngestionStatus;
import io.hiveingestion.crds.status.IngestionStatus.Phase;
import io.hiveingestion.crds.status.Progress;
import io.hiveingestion.operator.desired.Works;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How a batch run ended. It is kept as a condition, which outlives the run's Job and pods. */
public record RunResult(
    long generation,
    Instant ended,
    boolean succeeded,
    String reason,
    String message,
    @Nullable Progress progress) {
  private static final String CONDITION = "LastRunSucceeded";

  /** Whether the spec has had its one run. */
  public static boolean isFinal(HiveIngestion ingestion) {
    return ingestion.getSpec().schedule() == null
        && recorded(ingestion).filter(run -> run.isOfCurrentSpec(ingestion)).isPresent();
  }

  static Optional<RunResult> recorded(HiveIngestion ingestion) {
    IngestionStatus status = ingestion.getStatus();
    if (status == null || !ingestion.getSpec().batch()) {
      return Optional.empty();
    }
    return ingestion
        .condition(CONDITION)
        .map(condition ->
            new RunResult(
                condition.getObservedGeneration(),
                Instant.parse(condition.getLastTransitionTime()),
                "True".equals(condition.getStatus()),
                condition.getReason(),
                condition.getMessage(),
                status.progress()));
  }

  boolean isOfCurrentSpec(HiveIngestion ingestion) {
    return generation == Works.of(ingestion).generation();
  }

  Verdict verdict() {
    return new Verdict(succeeded ? Phase.SUCCEEDED : Phase.FAILED, succeeded, reason, message);
  }

  Condition toCondition() {
    return new ConditionBuilder()
        .withType(CONDITION)
        .withStatus(succeeded ? "True" : "False")
        .withReason(reason)
        .withMessage(Verdict.abbreviate(message))
        .withObservedGeneration(generation)
        .withLastTransitionTime(ended.toString())
        .build();
  }
}
