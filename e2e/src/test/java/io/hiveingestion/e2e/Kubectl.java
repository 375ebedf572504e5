package io.hiveingestion.e2e;

import static java.util.concurrent.TimeUnit.MINUTES;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs kubectl from the project's root, as its documents do. */
record Kubectl(String namespace) {
  static final Path PROJECT = Path.of("..");

  /** The command's standard output. Throws, with its errors, if it fails. */
  String run(String... arguments) {
    List<String> command = new ArrayList<>(List.of("kubectl", "--namespace=" + namespace));
    command.addAll(List.of(arguments));
    try {
      return run(command);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("Interrupted: " + command, e);
    }
  }

  /** Prints what a person would look at to learn why a test failed. */
  void dump() {
    print("get", "pods,deployments,jobs,cronjobs", "--output=wide");
    print("get", "hiveingestions", "--output=yaml");
    print("events");
    for (String pod : run("get", "pods", "--output=name").lines().toList()) {
      print("logs", pod, "--tail=150");
      print("logs", pod, "--tail=150", "--previous");
    }
  }

  private void print(String... arguments) {
    System.out.printf("%n==== kubectl -n %s %s%n", namespace, String.join(" ", arguments));
    try {
      System.out.println(run(arguments));
    } catch (IllegalStateException e) {
      System.out.println(e.getMessage());
    }
  }

  private static String run(List<String> command) throws IOException, InterruptedException {
    Path output = Files.createTempFile("kubectl", ".out");
    Path errors = Files.createTempFile("kubectl", ".err");
    try {
      Process process =
          new ProcessBuilder(command)
              .directory(PROJECT.toFile())
              .redirectOutput(output.toFile())
              .redirectError(errors.toFile())
              .start();
      if (!process.waitFor(6, MINUTES)) {
        process.destroyForcibly();
        throw new IllegalStateException(command + " did not end.");
      }
      if (process.exitValue() != 0) {
        throw new IllegalStateException(command + " failed: " + Files.readString(errors));
      }
      return Files.readString(output);
    } finally {
      Files.delete(output);
      Files.delete(errors);
    }
  }
}
