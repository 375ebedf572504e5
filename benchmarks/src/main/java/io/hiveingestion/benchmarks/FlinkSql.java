package io.hiveingestion.benchmarks;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Stock Flink SQL in a tuned JVM. Its first run writes the class-data archive of later ones. */
record FlinkSql(Path classArchive) implements Contender {
  @Override
  public String name() {
    return "flink-sql";
  }

  @Override
  public String jobFile() {
    return "flink.sql";
  }

  @Override
  public List<String> command(Path job, String metastoreUri) {
    return List.of(
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "-Xms4g",
        "-Xmx4g",
        "-Xmn512m",
        "-XX:+UseParallelGC",
        "-XX:+UseTransparentHugePages",
        (Files.exists(classArchive) ? "-XX:SharedArchiveFile=" : "-XX:ArchiveClassesAtExit=")
            + classArchive,
        "--add-opens=java.base/java.net=ALL-UNNAMED",
        "--add-opens=java.base/java.util=ALL-UNNAMED",
        "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn",
        "-Djava.io.tmpdir=" + job.getParent(),
        "-cp",
        System.getProperty("java.class.path"),
        FlinkSqlMain.class.getName(),
        job.toString(),
        metastoreUri);
  }
}
