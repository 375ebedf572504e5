package io.hiveingestion.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LifetimeTest {
  @TempDir Path folder;

  @Test
  void serverEndsWhenItsParentIsKilled() throws IOException {
    Process parent =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                Parent.class.getName(),
                folder.toString())
            .redirectError(Redirect.INHERIT)
            .start();
    assertThat(parent.inputReader(UTF_8).readLine()).isEqualTo("started");
    ProcessHandle server = parent.children().findFirst().orElseThrow();

    parent.destroyForcibly();

    try {
      // An orphan that nobody reaps counts as alive, but has no command.
      await().until(() -> server.info().command().isEmpty());
    } finally {
      server.destroyForcibly();
    }
  }

  @Test
  void failedStartGivesItsReason() throws IOException {
    Files.createDirectories(folder.resolve("kafka"));
    Files.createFile(folder.resolve("kafka/data"));

    assertThatThrownBy(() -> new Server("kafka", folder, Integer.toString(Ports.free())).start())
        .hasMessageContainingAll("kafka did not start", "kafka.log", "kafka/data");
    assertThat(ProcessHandle.current().children()).isEmpty();
  }

  static final class Parent {
    public static void main(String[] arguments) throws InterruptedException {
      new Server("metastore", Path.of(arguments[0]), "file:" + arguments[0]).start();
      System.out.println("started");
      Thread.currentThread().join();
    }

    private Parent() {}
  }
}
