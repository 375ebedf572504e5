package io.hiveingestion.benchmarks;

import java.nio.file.Path;
import java.util.List;

/** A program that lands a topic in a Hive table, and exits when all is committed. */
interface Contender {
  String name();

  /** The name of the file, in each workload's resource folder, that describes the job to it. */
  String jobFile();

  /** The command that runs a filled-in job file. */
  List<String> command(Path job, String metastoreUri);
}
