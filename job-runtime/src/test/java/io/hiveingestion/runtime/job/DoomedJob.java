package io.hiveingestion.runtime.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hiveingestion.runtime.Ingestion;
import io.hiveingestion.runtime.hive.HadoopWarehouse;
import io.hiveingestion.runtime.hive.Metastore;
import io.hiveingestion.runtime.hive.Storage;
import io.hiveingestion.runtime.hive.Warehouse;
import io.hiveingestion.runtime.plan.Plan;
import io.hiveingestion.runtime.plan.Planner;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.conf.Configuration;

/**
 * A job in a JVM of its own, on the real servers, which halts as under SIGKILL at a chosen moment
 * of a commit.
 */
record DoomedJob(Warehouse real, Moment moment) implements Warehouse {
  static final int KILLED = 137;

  enum Moment {
    BEFORE_THE_ENTRY,
    AFTER_THE_ENTRY,
    BETWEEN_TWO_MOVES,
    BEFORE_THE_PARTITION_IS_REGISTERED
  }

  /** Moves since this process made an entry that has files, or -1 before that. */
  private static final AtomicInteger MOVES = new AtomicInteger(-1);

  static int run(Path resource, Moment moment, Path log) throws IOException, InterruptedException {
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
            .redirectOutput(log.toFile())
            .start();
    try {
      assertThat(process.waitFor(Ingestion.PATIENCE.toSeconds(), TimeUnit.SECONDS))
          .as(() -> "the job ended; see " + log)
          .isTrue();
      return process.exitValue();
    } finally {
      process.destroyForcibly();
    }
  }

  public static void main(String[] args) throws InterruptedException {
    Plan plan = Planner.plan(Path.of(args[0]));
    LocalJob job =
        new LocalJob(
            Launch.begin(
                plan,
                new DoomedJob(
                    new HadoopWarehouse(plan.spec().hive(), false), Moment.valueOf(args[1]))),
            true);
    while (!job.status().ended()) {
      Thread.sleep(100);
    }
    System.exit(0);
  }

  @Override
  public Metastore metastore() {
    return watched(Metastore.class, real.metastore());
  }

  @Override
  public Storage storage(org.apache.hadoop.fs.Path location) {
    return watched(Storage.class, real.storage(location));
  }

  @Override
  public Configuration hadoop() {
    return real.hadoop();
  }

  private <T> T watched(Class<T> type, T target) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, args) -> {
              boolean commits =
                  method.getName().equals("createIfAbsent")
                      && new String((byte[]) args[1], UTF_8).contains("part-");
              dieIf(Moment.BEFORE_THE_ENTRY, commits);
              dieIf(
                  Moment.BETWEEN_TWO_MOVES,
                  method.getName().equals("move")
                      && MOVES.get() >= 0
                      && MOVES.getAndIncrement() == 1);
              dieIf(
                  Moment.BEFORE_THE_PARTITION_IS_REGISTERED,
                  method.getName().equals("addPartitions") && args[1].toString().contains("hr=11"));
              try {
                Object result = method.invoke(target, args);
                dieIf(Moment.AFTER_THE_ENTRY, commits);
                if (commits) {
                  MOVES.set(0);
                }
                return result;
              } catch (InvocationTargetException e) {
                throw e.getCause();
              }
            }));
  }

  private void dieIf(Moment now, boolean reached) {
    if (reached && now == moment) {
      Runtime.getRuntime().halt(KILLED);
    }
  }
}
