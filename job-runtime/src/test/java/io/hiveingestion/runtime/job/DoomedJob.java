package io.hiveingestion.runtime.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hiveingestion.crds.check.Problems;
import io.hiveingestion.crds.check.ResourceFile;
import io.hiveingestion.runtime.Ingestion;
import io.hiveingestion.runtime.TestSpec;
import io.hiveingestion.runtime.WatchedWarehouse;
import io.hiveingestion.runtime.batch.BatchJob;
import io.hiveingestion.runtime.hive.HadoopWarehouse;
import io.hiveingestion.runtime.hive.Warehouse;
import io.hiveingestion.runtime.plan.Planner;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A job in a JVM of its own, on the real servers, which halts as under SIGKILL at a chosen moment.
 */
public final class DoomedJob {
  public static final int KILLED = 137;

  public enum Moment {
    BEFORE_THE_ENTRY,
    AFTER_THE_ENTRY,
    BETWEEN_TWO_MOVES,
    BEFORE_THE_PARTITION_IS_REGISTERED,
    WHEN_ONE_FILE_IS_STAGED
  }

  /** Moves since this process made an entry that has files, or -1 before that. */
  private static final AtomicInteger MOVES = new AtomicInteger(-1);

  private DoomedJob() {}

  /** Returns the exit code. */
  public static int run(TestSpec spec, Moment moment, Path folder)
      throws IOException, InterruptedException {
    Path resource = Files.writeString(folder.resolve("resource.yaml"), spec.text());
    Process process =
        new ProcessBuilder(
                ProcessHandle.current().info().command().orElseThrow(),
                "@src/main/jib/jvm.options",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                DoomedJob.class.getName(),
                resource.toString(),
                moment.name())
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.appendTo(new File("target/doomed-jobs.log")))
            .start();
    try {
      assertThat(process.waitFor(Ingestion.PATIENCE.toSeconds(), TimeUnit.SECONDS))
          .as("the job ended")
          .isTrue();
      return process.exitValue();
    } finally {
      process.destroyForcibly();
    }
  }

  public static void main(String[] args) throws InterruptedException {
    ResourceFile resource = ResourceFile.read(Path.of(args[0]));
    Moment moment = Moment.valueOf(args[1]);
    Warehouse warehouse =
        new WatchedWarehouse(
            new HadoopWarehouse(resource.spec().hive(), false),
            (method, arguments, done) -> {
              if (momentOf(method, arguments, done) == moment) {
                Runtime.getRuntime().halt(KILLED);
              }
            });
    if (resource.spec().batch()) {
      new BatchJob(resource, new Problems(), warehouse, Instant.now()).run("doomed");
    } else {
      LocalJob job =
          new LocalJob(Launch.begin(Planner.plan(resource, new Problems()), warehouse), true);
      while (!job.status().ended()) {
        Thread.sleep(100);
      }
    }
    System.exit(0);
  }

  private static Moment momentOf(String method, Object[] arguments, boolean done) {
    if (method.equals("createIfAbsent")
        && new String((byte[]) arguments[1], UTF_8).contains("part-")) {
      MOVES.set(done ? 0 : -1);
      return done ? Moment.AFTER_THE_ENTRY : Moment.BEFORE_THE_ENTRY;
    }
    if (method.equals("move") && !done && MOVES.get() >= 0 && MOVES.getAndIncrement() == 1) {
      return Moment.BETWEEN_TWO_MOVES;
    }
    if (method.equals("addPartitions") && arguments[1].toString().contains("hr=11")) {
      return Moment.BEFORE_THE_PARTITION_IS_REGISTERED;
    }
    return method.equals("write") && done ? Moment.WHEN_ONE_FILE_IS_STAGED : null;
  }
}
