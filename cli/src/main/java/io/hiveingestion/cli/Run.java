package io.hiveingestion.cli;

import io.hiveingestion.crds.status.Counts;
import io.hiveingestion.crds.status.Failure;
import io.hiveingestion.runtime.IngestionException;
import io.hiveingestion.runtime.hive.HadoopWarehouse;
import io.hiveingestion.runtime.job.Launch;
import io.hiveingestion.runtime.job.LocalJob;
import io.hiveingestion.runtime.plan.Plan;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiConsumer;

/** One run of an ingestion, from its launch to the line that sums it up. */
final class Run {
  private static final Duration POLL = Duration.ofMillis(200);

  private final Plan plan;
  private final PrintWriter out;
  private final PrintWriter err;

  Run(Plan plan, PrintWriter out, PrintWriter err) {
    this.plan = plan;
    this.out = out;
    this.err = err;
  }

  void execute(boolean untilCaughtUp) throws InterruptedException {
    Launch launch = Launch.begin(plan, new HadoopWarehouse(plan.spec().hive(), false));
    err.printf("Writing %s at %s%n", launch.table().name(), launch.table().location());
    Optional<Failure> failure;
    try (StopSignal stop = new StopSignal();
        LocalJob job = new LocalJob(launch, untilCaughtUp)) {
      failure = watch(job, stop);
    }
    if (failure.isPresent()) {
      throw IngestionException.of(failure.get().reason(), failure.get().message());
    }
    out.println(summary(launch));
  }

  private Optional<Failure> watch(LocalJob job, StopSignal stop) throws InterruptedException {
    try (ProgressLine progress =
        new ProgressLine(err, System.console() != null, System::nanoTime)) {
      while (true) {
        boolean stopping = stop.await(POLL);
        LocalJob.Status status = job.status();
        if (status.ended()) {
          return status.failure();
        }
        if (stopping) {
          progress.say("Committing. Press Ctrl-C again to stop at once; nothing is lost.");
          if (!job.commitNow()) {
            progress.say(
                "The job was not in a state to commit. The next run reads on from the last commit.");
          }
          return Optional.empty();
        }
        progress.show(status);
      }
    }
  }

  private static String summary(Launch launch) {
    Counts counts = launch.committed();
    StringBuilder line =
        new StringBuilder(
            String.format(
                Locale.ROOT,
                "%s: %,d records, %,d rows, %,d filtered, %,d control messages, %,d dead letters",
                launch.table().name(),
                counts.records(),
                counts.rows(),
                counts.filtered(),
                counts.control(),
                counts.deadLetters()));
    BiConsumer<Long, String> note =
        (count, text) ->
            line.append(count == 0 ? "" : String.format(Locale.ROOT, "%n" + text, count));
    note.accept(
        counts.deadLetters(),
        "The dead letters, each with its cause, are in " + launch.deadLetters().name() + ".");
    note.accept(
        counts.lost(),
        "Kafka deleted %,d offsets before they were read. Raise the topic's retention.");
    note.accept(
        counts.nulledPartitionValues(),
        "%,d rows have an empty partition value, which Hive reads as NULL.");
    return line.toString();
  }
}
