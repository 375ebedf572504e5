package io.hiveingestion.compatibility;

import io.hiveingestion.faults.HiveAccess;
import io.hiveingestion.faults.Job;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Starts the command in processes of its own. What they leave stays in {@code target/work}. */
final class Work {
  static final Duration PATIENCE = Duration.ofMinutes(5);
  static final String CHEAP_JVM = "-XX:TieredStopAtLevel=1 -Xmx1g";

  private Work() {}

  static Path folder(String name) throws IOException {
    Path work = Files.createDirectories(Path.of("target", "work").toAbsolutePath());
    return Files.createTempDirectory(work, name + "-");
  }

  /** One of those that {@code classpaths} defines. */
  static String classPath(String name) throws IOException {
    return Files.readString(Path.of("target", "classpaths", name));
  }

  static Job start(String spec, HiveAccess hive, String zone, String... arguments)
      throws IOException {
    return start(spec + "hive: " + hive.yaml(), hive.environment(), zone, List.of(arguments));
  }

  static Job start(
      String spec, Map<String, String> environment, String zone, List<String> arguments)
      throws IOException {
    return new Job(
        folder("job"),
        resource(spec),
        environment,
        CHEAP_JVM + " -Duser.timezone=" + zone,
        arguments);
  }

  static String resource(String spec) {
    return """
    apiVersion: hiveingestion.io/v1alpha1
    kind: HiveIngestion
    metadata: {name: test}
    spec:
    """
        + spec.indent(2);
  }

  /** Returns the output of a command that must succeed. */
  static String command(String spec, HiveAccess hive, String... arguments) throws Exception {
    Job job = start(spec, hive, "UTC", arguments);
    job.awaitExit(0, PATIENCE);
    return job.output();
  }
}
