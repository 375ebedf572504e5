package io.hiveingestion.benchmarks;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** What a command and all its child processes took, as Linux's /proc tells it. */
record Usage(double cpuSeconds, double wallSeconds, long peakBytes) {
  private static final double TICKS_PER_SECOND = 100;
  private static final int OWN_TIME = 14;
  private static final int CHILDREN_TIME = 16;
  private static final int SAMPLE_MILLIS = 200;

  /** Runs a command to its end. No other child of this process may end meanwhile. */
  static Usage of(List<String> command, Path log) throws IOException, InterruptedException {
    double cpuBefore = cpuSecondsOfEndedChildren();
    long start = System.nanoTime();
    Process process =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile()).start();
    long peakBytes = 0;
    do {
      peakBytes = Math.max(peakBytes, peakBytesOfTree(process.toHandle()));
    } while (!process.waitFor(SAMPLE_MILLIS, TimeUnit.MILLISECONDS));
    double wallSeconds = (System.nanoTime() - start) / 1e9;
    if (process.exitValue() != 0) {
      throw new IllegalStateException(
          "%s exited with %d. See %s".formatted(command.getFirst(), process.exitValue(), log));
    }
    return new Usage(cpuSecondsOfEndedChildren() - cpuBefore, wallSeconds, peakBytes);
  }

  static double cpuSecondsOfRunning(long pid) throws IOException {
    return seconds(Path.of("/proc/" + pid + "/stat"), OWN_TIME);
  }

  /** Of a running process's threads whose names start so. */
  static double cpuSecondsOfThreads(long pid, String name) throws IOException {
    double seconds = 0;
    try (DirectoryStream<Path> threads =
        Files.newDirectoryStream(Path.of("/proc/" + pid + "/task"))) {
      for (Path thread : threads) {
        if (Files.readString(thread.resolve("comm")).startsWith(name)) {
          seconds += seconds(thread.resolve("stat"), OWN_TIME);
        }
      }
    }
    return seconds;
  }

  /** The kernel adds a process's time to its parent's when it ends, so short ones count too. */
  private static double cpuSecondsOfEndedChildren() throws IOException {
    return seconds(Path.of("/proc/self/stat"), CHILDREN_TIME);
  }

  /** The user time in that field, and the system time in the next. */
  private static double seconds(Path file, int field) throws IOException {
    String stat = Files.readString(file);
    // Field 2 is the name, which may hold anything.
    String[] fromThird = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1);
    return (Long.parseLong(fromThird[field - 3]) + Long.parseLong(fromThird[field - 2]))
        / TICKS_PER_SECOND;
  }

  private static long peakBytesOfTree(ProcessHandle root) {
    return Stream.concat(Stream.of(root), root.descendants()).mapToLong(Usage::peakBytesOf).sum();
  }

  private static long peakBytesOf(ProcessHandle process) {
    try {
      return Files.readAllLines(Path.of("/proc/" + process.pid() + "/status")).stream()
          .filter(line -> line.startsWith("VmHWM:"))
          .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")) * 1024)
          .sum();
    } catch (IOException ended) {
      return 0;
    }
  }
}
