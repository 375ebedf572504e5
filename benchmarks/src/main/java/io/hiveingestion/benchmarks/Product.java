package io.hiveingestion.benchmarks;

import java.nio.file.Path;
import java.util.List;

/** The product, started as a user starts it. */
record Product(Path launcher) implements Contender {
  @Override
  public String name() {
    return "hive-ingest";
  }

  @Override
  public String jobFile() {
    return "resource.yaml";
  }

  @Override
  public List<String> command(Job job) {
    return List.of(launcher.toString(), "run", job.file().toString(), "--until-caught-up");
  }
}
