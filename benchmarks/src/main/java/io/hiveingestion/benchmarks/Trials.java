package io.hiveingestion.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import io.hiveingestion.sandbox.Sandbox;
import io.hiveingestion.sandbox.TableReader;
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

  private final Sandbox sandbox;
  private final TableReader reader;
  private final Path folder;
  private final Map<Input, Object> checksums = new HashMap<>();
  private int count;

  Trials(Sandbox sandbox, TableReader reader, Path folder) {
    this.sandbox = sandbox;
    this.reader = reader;
    this.folder = folder;
  }

  Trial run(Contender contender, Input input) throws IOException, InterruptedException {
    String name = "trial_" + ++count;
    String table = "default." + name;
    Path job = Files.createDirectory(folder.resolve(name)).resolve(contender.jobFile());
    Files.writeString(job, jobText(contender, input, name));

    Usage usage =
        Usage.of(contender.command(job, sandbox.metastoreUri()), job.resolveSibling("output.log"));

    checkRows(contender, input, table);
    System.err.printf(
        "%-12s %-20s %6.1f s CPU %6.1f s wall%n",
        contender.name(), input.topic(), usage.cpuSeconds(), usage.wallSeconds());
    return new Trial(usage, reader.bytes(table));
  }

  private String jobText(Contender contender, Input input, String table) throws IOException {
    String template = input.workload().name() + "/" + contender.jobFile();
    return Resources.toString(Resources.getResource(Trials.class, template), UTF_8)
        .replace("${bootstrapServers}", sandbox.bootstrapServers())
        .replace("${metastoreUri}", sandbox.metastoreUri())
        .replace("${topic}", input.topic())
        .replace("${table}", table);
  }

  private void checkRows(Contender contender, Input input, String table) {
    List<Object> found = reader.query(table, FINGERPRINT).get(0);
    List<Object> expected =
        Arrays.asList(input.records(), checksums.computeIfAbsent(input, first -> found.get(1)));
    if (!found.equals(expected)) {
      throw new IllegalStateException(
          "%s wrote rows to %s with count and checksum %s. The input and the first run give %s"
              .formatted(contender.name(), table, found, expected));
    }
  }
}
