package io.hiveingestion.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** {@code bin/hive-ingest} as a user starts it, from some other folder and with no locale. */
final class Invocation implements AutoCloseable {
  private final Process process;
  private final Path out;
  private final Path err;

  Invocation(Path folder, String... arguments) throws IOException {
    this(Path.of("../bin/hive-ingest").toAbsolutePath(), Map.of(), folder, arguments);
  }

  Invocation(Path launcher, Map<String, String> variables, Path folder, String... arguments)
      throws IOException {
    out = Files.createTempFile(folder, "out", ".txt");
    err = Files.createTempFile(folder, "err", ".txt");
    ProcessBuilder command =
        new ProcessBuilder(
                Stream.concat(Stream.of(launcher.toString()), Stream.of(arguments)).toList())
            .directory(folder.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile());
    command
        .environment()
        .putAll(
            Map.of(
                "LC_ALL", "C", "JAVA_OPTS", "-XX:TieredStopAtLevel=1 -Duser.timezone=Asia/Tokyo"));
    command.environment().putAll(variables);
    process = command.start();
  }

  int exitCode() throws InterruptedException {
    assertThat(process.waitFor(3, TimeUnit.MINUTES)).as("the command ended").isTrue();
    return process.exitValue();
  }

  /**
   * Sends SIGTERM, which the command takes as it does Ctrl-C. A process started in the background
   * may ignore that.
   */
  void interrupt() {
    process.destroy();
  }

  String out() throws IOException {
    return Files.readString(out);
  }

  String err() throws IOException {
    return Files.readString(err);
  }

  @Override
  public void close() {
    process.destroyForcibly();
  }
}
