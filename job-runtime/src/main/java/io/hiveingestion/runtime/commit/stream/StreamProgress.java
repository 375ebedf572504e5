package io.hiveingestion.runtime.commit.stream;

import io.hiveingestion.crds.spec.IngestionSpec;
import io.hiveingestion.crds.spec.TableName;
import io.hiveingestion.crds.status.Progress;
import io.hiveingestion.crds.status.Retry;
import io.hiveingestion.crds.status.UnknownFields;
import io.hiveingestion.crds.status.Warning;
import io.hiveingestion.runtime.Secrets;
import io.hiveingestion.runtime.commit.Entry;
import io.hiveingestion.runtime.commit.StreamState;
import io.hiveingestion.runtime.source.Positions;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a stream tells its user. */
final class StreamProgress {
  private static final long LOSS_SHOWN_MILLIS = Duration.ofHours(1).toMillis();

  private StreamProgress() {}

  static Progress of(
      Entry last,
      IngestionSpec spec,
      Positions ends,
      @Nullable String heldBackBy,
      Optional<String> finishTrouble,
      @Nullable Retry retry,
      @Nullable UnknownFields unknownFields,
      long now) {
    StreamState stream = last.stream();
    List<Warning> warnings = new ArrayList<>();

    stream
        .timeline()
        .recent()
        .over(spec.deadLetters(), now)
        .ifPresent(recent ->
            warnings.add(
                new Warning(
                    Warning.Kind.TOO_MANY_DEAD_LETTERS,
                    String.format(
                        Locale.ROOT,
                        "%,d of the last five minutes' %,d records are dead letters, which is over spec.deadLetters.maxPercent, so no partition is finished. Read their messages in %s, and correct the spec or the producer. A new spec.deadLetters.retryId then recovers them.",
                        recent.deadLetters(),
                        recent.records(),
                        TableName.parse(spec.sink().table()).deadLetters()))));
    Long lastLoss = stream.ledger().lastLoss();
    if (lastLoss != null && now - lastLoss < LOSS_SHOWN_MILLIS) {
      warnings.add(
          new Warning(
              Warning.Kind.RECORDS_LOST,
              String.format(
                  Locale.ROOT,
                  "Kafka has deleted %,d offsets before they were read, as was last found at %s. Raise the topic's retention.",
                  stream.ledger().lost(),
                  shown(lastLoss))));
    }
    finishTrouble
        .map(Secrets.OF_THIS_PROCESS::hiddenIn)
        .ifPresent(message -> warnings.add(new Warning(Warning.Kind.FINISH_FAILING, message)));
    long lag =
        ends.byPartition().entrySet().stream()
            .mapToLong(end -> Math.max(0, end.getValue() - stream.positions().offset(end.getKey())))
            .sum();
    return new Progress(
        lag,
        shown(last.state().lastCommit()),
        shown(stream.timeline().completeThrough()),
        last.state().counts(),
        heldBackBy,
        warnings,
        unknownFields,
        retry);
  }

  private static @Nullable String shown(@Nullable Long time) {
    return time == null ? null : Progress.shown(Instant.ofEpochMilli(time));
  }
}
