package io.hiveingestion.benchmarks;

import com.google.common.base.Stopwatch;
import com.google.common.util.concurrent.RateLimiter;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Measures a job that keeps running, with the default commit interval. */
record LiveBenchmark(Servers servers, Trials trials, Path launcher) {
  private static final Duration WARM_UP = Duration.ofSeconds(30);
  private static final Duration MEASURED = Duration.ofSeconds(60);
  private static final int COMMITS = 6;
  private static final int QUERY_PAUSE_MILLIS = 200;
  private static final String HEADER =
      """
      | Parallelism | Records a second | CPU, % of a core | Committer, ms a commit | Longest wait for a row, s |
      |------------:|-----------------:|-----------------:|-----------------------:|--------------------------:|
      """;

  String run() throws IOException, InterruptedException {
    return HEADER + measure(1, 0) + measure(1, 1_000) + measure(256, 1_000);
  }

  private String measure(int parallelism, int rate) throws IOException, InterruptedException {
    String name = "live_%d_%d".formatted(parallelism, rate);
    servers.topics().create(name, parallelism);
    Path file =
        trials.writeJob(
            new Product(launcher),
            new Input(Shapes.JSON.atParallelism(parallelism), name, 0),
            name);
    Process job =
        new ProcessBuilder(launcher.toString(), "run", file.toString())
            .redirectErrorStream(true)
            .redirectOutput(file.resolveSibling("output.log").toFile())
            .start();
    try {
      flow(name, parallelism, 1_000, WARM_UP);
      awaitRows(name, WARM_UP.toSeconds() * 1_000, job);
      double cpu = Usage.cpuSecondsOfRunning(job.pid());
      double committer = Usage.cpuSecondsOfThreads(job.pid(), "Commit");
      Duration longestWait = flow(name, parallelism, rate, MEASURED);
      return Report.format(
          "| %11d | %,16d | %16.1f | %22.0f | %25s |%n",
          parallelism,
          rate,
          100 * (Usage.cpuSecondsOfRunning(job.pid()) - cpu) / MEASURED.toSeconds(),
          1000 * (Usage.cpuSecondsOfThreads(job.pid(), "Commit") - committer) / COMMITS,
          rate == 0 ? "" : Report.format("%.1f", longestWait.toMillis() / 1000.0));
    } finally {
      job.destroyForcibly().waitFor();
    }
  }

  /**
   * Sends at that rate while it queries. Returns the longest time from a record's turn to the end
   * of the first query that had it.
   */
  private Duration flow(String name, int partitions, int rate, Duration length)
      throws InterruptedException {
    if (rate == 0) {
      Thread.sleep(length.toMillis());
      return Duration.ZERO;
    }
    long before = rows(name);
    Stopwatch clock = Stopwatch.createStarted();
    CompletableFuture<Void> sending =
        CompletableFuture.runAsync(
            () -> send(name, partitions, rate, length), Thread.ofPlatform()::start);
    long longestMillis = 0;
    for (long seen = 0; !sending.isDone(); Thread.sleep(QUERY_PAUSE_MILLIS)) {
      long rows = rows(name) - before;
      longestMillis = Math.max(longestMillis, clock.elapsed().toMillis() - seen * 1000 / rate);
      seen = rows;
    }
    sending.join();
    return Duration.ofMillis(longestMillis);
  }

  private void send(String topic, int partitions, int rate, Duration length) {
    RateLimiter pace = RateLimiter.create(rate);
    Random random = new Random(1);
    servers
        .topics()
        .sendRecords(() ->
            LongStream.range(0, rate * length.toSeconds())
                .mapToObj(number -> {
                  pace.acquire();
                  return new ProducerRecord<byte[], byte[]>(
                      topic,
                      (int) (number % partitions),
                      null,
                      Shapes.JSON.message(number, 0, random));
                })
                .iterator());
  }

  private void awaitRows(String name, long rows, Process job) throws InterruptedException {
    while (rows(name) < rows) {
      if (!job.isAlive()) {
        throw new IllegalStateException("The job for %s has ended.".formatted(name));
      }
      Thread.sleep(QUERY_PAUSE_MILLIS);
    }
  }

  private long rows(String name) {
    String table = "default." + name;
    return servers.reader().exists(table) && servers.reader().bytes(table) > 0
        ? (Long) servers.reader().query(table, "SELECT count(*) FROM t").getFirst().getFirst()
        : 0;
  }
}
