package io.hiveingestion.cli;

import io.hiveingestion.crds.status.Counts;
import io.hiveingestion.crds.status.Failure;
import io.hiveingestion.crds.status.Progress;
import io.hiveingestion.crds.status.Retry;
import io.hiveingestion.crds.status.Warning;
import io.hiveingestion.runtime.Secrets;
import io.hiveingestion.runtime.job.LocalJob;
import io.hiveingestion.runtime.row.Plural;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Shows how a job is doing: on a terminal as one line that is rewritten, and else as a line now and
 * then, if it has changed.
 */
final class ProgressLine implements AutoCloseable {
  private static final String ERASE_LINE = "\r\u001b[K";

  private final PrintWriter err;
  private final boolean terminal;
  private final LongSupplier nanoTime;
  private final long intervalNanos;
  private List<Warning.Kind> shownWarnings = List.of();
  private @Nullable Retry shownRetry;
  private String shownLine = "";
  private long shownAt;
  private long shownRecords;
  private Optional<Failure> shownFailure = Optional.empty();

  ProgressLine(PrintWriter err, boolean terminal, LongSupplier nanoTime) {
    this.err = err;
    this.terminal = terminal;
    this.nanoTime = nanoTime;
    this.intervalNanos = Duration.ofSeconds(terminal ? 2 : 5).toNanos();
    this.shownAt = nanoTime.getAsLong();
  }

  /** For a batch job, which has no lag. */
  void show(Counts counts) {
    show(counts, "");
  }

  void show(LocalJob.Status status) {
    if (!status.failure().equals(shownFailure)) {
      shownFailure = status.failure();
      say(shownFailure.map(failure -> "Retrying: " + failure.message()).orElse("Running again."));
    }
    warn(status.warnings());
    note(status);
    if (shownFailure.isEmpty()) {
      status
          .activity()
          .ifPresent(activity ->
              show(activity.counts(), String.format(Locale.ROOT, "   lag %,d", activity.lag())));
    }
  }

  /** A retry of an earlier run is no news. */
  void ignore(@Nullable Retry earlier) {
    shownRetry = earlier;
  }

  /** Tells when a retry begins and when it is done. */
  void note(LocalJob.Status status) {
    Retry retry = status.progress().map(Progress::retry).orElse(shownRetry);
    if (retry != null && !retry.equals(shownRetry)) {
      shownRetry = retry;
      say(
          retry.done()
              ? String.format(
                  Locale.ROOT,
                  "The retry '%s' recovered %,d of %s.",
                  retry.id(),
                  retry.recovered(),
                  Plural.of(retry.records(), "dead letter"))
              : "Running the dead letters through the spec, for the retry '%s'."
                  .formatted(retry.id()));
    }
  }

  /** Each kind once, until it has passed. */
  void warn(List<Warning> warnings) {
    warnings.stream()
        .filter(warning -> !shownWarnings.contains(warning.kind()))
        .forEach(warning -> say("Warning: " + warning.message()));
    shownWarnings = warnings.stream().map(Warning::kind).toList();
  }

  void say(String message) {
    close();
    err.println(Secrets.OF_THIS_PROCESS.hiddenIn(message));
  }

  @Override
  public void close() {
    err.print(terminal ? ERASE_LINE : "");
    err.flush();
  }

  private void show(Counts counts, String lag) {
    long elapsedNanos = nanoTime.getAsLong() - shownAt;
    if (elapsedNanos < intervalNanos) {
      return;
    }
    double rate = Math.max(0, counts.records() - shownRecords) * 1e9 / elapsedNanos;
    String line =
        String.format(
            Locale.ROOT,
            "%,.0f records/s%s   rows %,d   dead letters %,d",
            rate,
            lag,
            counts.rows(),
            counts.deadLetters());
    if (terminal) {
      err.print(ERASE_LINE + line);
    } else if (!line.equals(shownLine)) {
      err.println(line);
    }
    shownLine = line;
    err.flush();
    shownAt += elapsedNanos;
    shownRecords = counts.records();
  }
}
