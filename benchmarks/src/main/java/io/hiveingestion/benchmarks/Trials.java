package io.hiveingestion.benchmarks;

import static java.util.Objects.requireNonNull;

import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Runs jobs, each into a new table, and refuses a run that wrote other rows than the rest. */
final class Trials {
  record Trial(Usage usage, long outputBytes) {}

  /** A sum does not depend on the order of the rows, and a repeated row changes it. */
  private static final String FINGERPRINT = "SELECT count(*), sum(hash(t)) FROM t";

  private record First(String table, Object checksum) {}

  private final Servers servers;
  private final Path folder;
  private final Path project;
  private final Map<Input, First> firstRuns = new HashMap<>();
  private int count;

  Trials(Servers servers, Path folder, Path project) {
    this.servers = servers;
    this.folder = folder;
    this.project = project;
  }

  /** In a folder of its own. */
  Path writeJob(Contender contender, Input input, String table) throws IOException {
    return Files.writeString(
        Files.createDirectory(folder.resolve(table)).resolve(contender.jobFile()),
        jobText(contender, input, table));
  }

  Trial run(Contender contender, Input input) throws IOException, InterruptedException {
    String name = "trial_" + ++count;
    Path file = writeJob(contender, input, name);
    Usage usage =
        Usage.of(
            contender.command(new Contender.Job(file, input, name, servers.sandbox())),
            file.resolveSibling("output.log"));
    System.err.printf(
        "%-12s %-20s %6.1f s CPU %6.1f s wall%n",
        contender.name(), input.source(), usage.cpuSeconds(), usage.wallSeconds());
    if (contender.output() == Contender.Output.NONE) {
      return new Trial(usage, 0);
    }
    if (contender.output() == Contender.Output.FOLDER) {
      servers.tables().register(name, requireNonNull(firstRuns.get(input)).table());
    }
    checkRows(contender, input, "default." + name);
    Trial trial = new Trial(usage, servers.reader().bytes("default." + name));
    MoreFiles.deleteRecursively(servers.sandbox().warehouse().resolve(name));
    return trial;
  }

  private String jobText(Contender contender, Input input, String table) {
    return contender
        .jobFor(input.workload())
        .orElseThrow()
        .replace("${bootstrapServers}", servers.sandbox().bootstrapServers())
        .replace("${metastoreUri}", servers.sandbox().metastoreUri())
        .replace("${warehouse}", servers.sandbox().warehouse().toString())
        .replace("${project}", project.toString())
        .replace("${source}", input.source())
        .replace("${table}", table);
  }

  private void checkRows(Contender contender, Input input, String table) {
    List<Object> found = servers.reader().query(table, FINGERPRINT).getFirst();
    List<Object> expected =
        Arrays.asList(
            input.workload().rows(input.records()),
            firstRuns.computeIfAbsent(input, first -> new First(table, found.get(1))).checksum());
    if (!found.equals(expected)) {
      throw new IllegalStateException(
          "%s wrote rows to %s with count and checksum %s. The input and the first run give %s"
              .formatted(contender.name(), table, found, expected));
    }
  }
}
