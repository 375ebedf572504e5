package io.hiveingestion.benchmarks;

import java.nio.file.Path;
import java.util.List;

/** Stock Flink SQL, on the jars that the product uses. */
record FlinkSql(Path archives) implements Contender {
  @Override
  public String name() {
    return "flink-sql";
  }

  @Override
  public String jobFile() {
    return "flink.sql";
  }

  @Override
  public List<String> command(Job job) {
    Workload workload = job.input().workload();
    return new TunedJvm(
            archives.resolve("flink-" + workload.name() + ".jsa"),
            System.getProperty("java.class.path"),
            List.of())
        .command(
            job,
            FlinkSqlMain.class.getName(),
            job.file().toString(),
            job.sandbox().metastoreUri(),
            workload.batch() ? "BATCH" : "STREAMING");
  }
}
