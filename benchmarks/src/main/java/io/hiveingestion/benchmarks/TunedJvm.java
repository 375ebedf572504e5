package io.hiveingestion.benchmarks;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * The JVM that was found fastest for the peers. Its first run writes the class-data archive of
 * later ones.
 */
record TunedJvm(Path classArchive, String classPath, List<String> openPackages) {
  List<String> command(Contender.Job job, String mainClass, String... arguments) {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xms4g",
                "-Xmx4g",
                "-Xmn512m",
                "-XX:+UseParallelGC",
                "-XX:+UseTransparentHugePages",
                (Files.exists(classArchive)
                        ? "-XX:SharedArchiveFile="
                        : "-XX:ArchiveClassesAtExit=")
                    + classArchive,
                "-Duser.timezone=UTC",
                "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn",
                "-Djava.io.tmpdir=" + job.file().getParent()));
    command.addAll(sharedOptions());
    openPackages.forEach(name -> command.add("--add-opens=java.base/" + name + "=ALL-UNNAMED"));
    command.addAll(List.of("-cp", classPath, mainClass));
    command.addAll(List.of(arguments));
    return command;
  }

  /** What the product's libraries need, and its compiler thresholds, which help the peers too. */
  private static List<String> sharedOptions() {
    Path options =
        Path.of(System.getProperty("benchmarks.project"), "job-runtime/src/main/jib/jvm.options");
    try {
      return Files.readAllLines(options).stream()
          .filter(option -> option.matches("(--|-D|-XX:Tier).*"))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
