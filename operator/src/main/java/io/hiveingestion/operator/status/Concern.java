package io.hiveingestion.operator.status;

import io.hiveingestion.crds.status.Progress;
import io.hiveingestion.crds.status.Warning;
import java.util.List;
import java.util.stream.Stream;

/** A condition beside Ready. It is true when all is well. */
record Concern(String type, boolean well, String reason, String message) {
  static final String STANDBY = "StandbyReady";

  /** The conditions that follow from a stream's progress, one for each kind of warning. */
  static List<Concern> of(Progress progress) {
    return Stream.of(Warning.Kind.values())
        .map(kind ->
            progress.warnings().stream()
                .filter(warning -> warning.kind() == kind)
                .findAny()
                .map(warning -> well(kind).failing(Verdict.reason(kind), warning.message()))
                .orElseGet(() -> well(kind)))
        .toList();
  }

  static Concern well(String type, String message) {
    return new Concern(type, true, type, message);
  }

  private static Concern well(Warning.Kind kind) {
    return switch (kind) {
      case TOO_MANY_DEAD_LETTERS ->
          well("FewDeadLetters", "Dead letters are within spec.deadLetters.maxPercent.");
      case RECORDS_LOST ->
          well("NoRecordsLost", "Kafka has deleted no unread records in the last hour.");
      case FINISH_FAILING -> well("PartitionsFinishing", "No partition has failed to finish.");
    };
  }

  Concern failing(String why, String sentence) {
    return new Concern(type, false, why, Verdict.abbreviate(sentence));
  }
}
