package io.hiveingestion.crds.spec;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.ValidationRule;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

public record DeadLettersSpec(
    @Min(0)
        @Max(100)
        @JsonPropertyDescription(
            "While more than this percentage of five minutes' records, and at least 100, are dead letters, the ingestion is Degraded and no partition is finished. A batch job with so many does not overwrite. Default: 5.")
        Double maxPercent,
    @ValidationRule(value = Forms.IS_DURATION, message = Forms.NOT_A_DURATION)
        @JsonPropertyDescription(
            "How long a day's dead letters are kept once that day has ended, such as 30d. At least 1d. Default: for ever.")
        @Nullable String retention,
    @JsonPropertyDescription(
            "Any text. Each new value runs a stream's dead letters through the current spec, once. Those that pass become rows, and leave the dead-letter table.")
        @Nullable String retryId)
    implements Serializable {
  @SuppressWarnings("NullAway") // The constructor replaces each null.
  static final DeadLettersSpec DEFAULTS = new DeadLettersSpec(null, null, null);

  private static final int FEWEST_TO_EXCEED = 100;

  public DeadLettersSpec {
    maxPercent = requireNonNullElse(maxPercent, 5.0);
  }

  public boolean exceededBy(long deadLetters, long records) {
    return deadLetters >= FEWEST_TO_EXCEED && 100.0 * deadLetters > maxPercent * records;
  }
}
