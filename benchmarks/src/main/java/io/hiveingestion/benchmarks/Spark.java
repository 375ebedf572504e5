package io.hiveingestion.benchmarks;

import java.nio.file.Path;
import java.util.List;

/** Spark Structured Streaming, whose jars cannot share a class path with Flink's. */
record Spark(Path archives, String classPath) implements Contender {
  private static final List<String> OPEN_PACKAGES =
      List.of(
          "java.lang",
          "java.lang.invoke",
          "java.net",
          "java.nio",
          "java.util",
          "java.util.concurrent",
          "jdk.internal.ref",
          "sun.nio.ch",
          "sun.util.calendar");

  @Override
  public String name() {
    return "spark";
  }

  @Override
  public String jobFile() {
    return "spark.sql";
  }

  @Override
  public Output output() {
    return Output.FOLDER;
  }

  @Override
  public List<String> command(Job job) {
    return new TunedJvm(
            archives.resolve("spark-" + job.input().workload().name() + ".jsa"),
            classPath,
            OPEN_PACKAGES)
        .command(
            job,
            "io.hiveingestion.benchmarks.spark.SparkMain",
            job.file().toString(),
            job.sandbox().bootstrapServers(),
            job.input().source(),
            job.sandbox().warehouse().resolve(job.table()).toString());
  }
}
