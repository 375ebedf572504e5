package io.hiveingestion.cli;

import com.google.common.util.concurrent.MoreExecutors;
import io.hiveingestion.crds.check.Problems;
import io.hiveingestion.crds.check.ResourceFile;
import io.hiveingestion.crds.spec.HiveSpec;
import io.hiveingestion.crds.spec.IngestionSpec;
import io.hiveingestion.crds.spec.TableName;
import io.hiveingestion.crds.status.Counts;
import io.hiveingestion.crds.status.Failure;
import io.hiveingestion.crds.status.Progress;
import io.hiveingestion.crds.status.Warning;
import io.hiveingestion.runtime.IngestionException;
import io.hiveingestion.runtime.batch.BatchJob;
import io.hiveingestion.runtime.hive.Warehouse;
import io.hiveingestion.runtime.job.Launch;
import io.hiveingestion.runtime.job.LocalJob;
import io.hiveingestion.runtime.plan.PlanContext;
import io.hiveingestion.runtime.plan.Planner;
import java.io.PrintWriter;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import picocli.CommandLine.Help.Ansi;

/** Runs an ingestion, from reading its file to the line that sums it up. */
record Run(PrintWriter out, PrintWriter err, Function<HiveSpec, Warehouse> warehouses) {
  private static final Duration POLL = Duration.ofMillis(200);

  /** A job that does not end has news only this often, and asking is much of what it costs idle. */
  private static final Duration ENDLESS_POLL = Duration.ofSeconds(1);

  /** Returns the resource that it ran. */
  ResourceFile execute(
      Function<Problems, ResourceFile> file,
      boolean untilCaughtUp,
      Function<ZoneId, Instant> scheduledTime)
      throws InterruptedException {
    Problems problems = new Problems();
    ResourceFile resource = file.apply(problems);
    IngestionSpec spec = resource.spec();
    Warehouse warehouse = warehouses.apply(spec.hive());
    Instant scheduled =
        scheduledTime.apply(problems.covers("spec.timeZone") ? ZoneOffset.UTC : spec.zone());
    Counts counts =
        spec.batch()
            ? batch(new BatchJob(resource, problems, warehouse, scheduled))
            : stream(
                Launch.begin(
                    Planner.plan(resource, problems, PlanContext.of(warehouse, scheduled)),
                    warehouse),
                untilCaughtUp);
    out.println(Summary.counts(TableName.parse(spec.sink().table()), counts));
    return resource;
  }

  /** Ctrl-C just ends the process: the table has all of a run or none. */
  private Counts batch(BatchJob job) throws InterruptedException {
    ScheduledExecutorService ticker = Executors.newSingleThreadScheduledExecutor();
    try (ProgressLine progress = progressLine()) {
      var _ =
          ticker.scheduleWithFixedDelay(
              () -> progress.show(job.progress()), 0, POLL.toMillis(), TimeUnit.MILLISECONDS);
      try {
        return job.run(UUID.randomUUID().toString()).counts();
      } finally {
        MoreExecutors.shutdownAndAwaitTermination(ticker, Duration.ofSeconds(1));
      }
    }
  }

  private Counts stream(Launch launch, boolean untilCaughtUp) throws InterruptedException {
    err.printf("Writing %s at %s%n", launch.table().name(), launch.table().location());
    Optional<Failure> failure;
    try (StopSignal stop = new StopSignal();
        LocalJob job = new LocalJob(launch, untilCaughtUp)) {
      failure = watch(launch, job, stop, untilCaughtUp ? POLL : ENDLESS_POLL);
      if (untilCaughtUp && stop.await(Duration.ZERO) && failure.isEmpty()) {
        failure =
            Optional.of(
                new Failure(
                    Failure.Reason.JOB_ERROR,
                    "The run was stopped before it had caught up. The next goes on from its last commit."));
      }
    }
    if (failure.isPresent()) {
      throw IngestionException.of(failure.get().reason(), failure.get().message());
    }
    return launch.committed();
  }

  private Optional<Failure> watch(Launch launch, LocalJob job, StopSignal stop, Duration poll)
      throws InterruptedException {
    try (ProgressLine progress = progressLine()) {
      progress.ignore(launch.takeover().state().deadLetters().lastRetry());
      while (true) {
        boolean stopping = stop.await(poll);
        LocalJob.Status status = job.status();
        if (status.ended()) {
          progress.warn(status.warnings());
          progress.note(status);
          status.progress().ifPresent(last -> progress.say(Summary.time(last)));
          status
              .progress()
              .map(Progress::unknownFields)
              .ifPresent(unknown -> progress.say(Summary.unknownFields(unknown)));
          return status.failure().or(() -> unfinished(status));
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

  private static Optional<Failure> unfinished(LocalJob.Status status) {
    return status.warnings().stream()
        .filter(warning -> warning.kind() == Warning.Kind.FINISH_FAILING)
        .findAny()
        .map(warning ->
            new Failure(
                Failure.Reason.JOB_ERROR,
                "All records are committed, but the work in the warning above is not done."));
  }

  private ProgressLine progressLine() {
    return new ProgressLine(err, Ansi.AUTO.enabled(), System::nanoTime);
  }
}
