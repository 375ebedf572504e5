package io.hiveingestion.benchmarks;

import io.hiveingestion.sandbox.Sandbox;
import io.hiveingestion.sandbox.TableReader;
import io.hiveingestion.sandbox.Topics;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs one of the benchmarks on servers of its own, and prints its table. */
@Command(
    name = "benchmarks/run",
    description = "Measures the CPU that Hive Ingestion and its peers take for the same jobs.",
    showDefaultValues = true)
public final class BenchmarkCommand implements Callable<Integer> {
  private static final List<Workload> WORKLOADS =
      List.of(new Orders(), new Clicks(), new Changes(), new Scores(), new People());

  @Option(names = "--scale", description = "The share of each workload's records to use.")
  private double scale = 1;

  @Option(
      names = "--repeats",
      scope = CommandLine.ScopeType.INHERIT,
      description = "The number of runs to take the median of.")
  private int repeats = 3;

  @Option(
      names = "--workloads",
      split = ",",
      paramLabel = "NAME",
      description = "The workloads to run.")
  private List<String> workloads = WORKLOADS.stream().map(Workload::name).toList();

  @Option(names = "--alone", description = "Leave out the peers, as when trying JAVA_OPTS.")
  private boolean alone;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = CommandLine.ScopeType.INHERIT,
      description = "Show this help.")
  @SuppressWarnings("UnusedVariable") // picocli acts on it.
  private boolean help;

  private final Path work = Path.of(System.getProperty("benchmarks.work"));
  private final Path project = Path.of(System.getProperty("benchmarks.project"));
  private final Path launcher = project.resolve("bin/hive-ingest");

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new BenchmarkCommand()).execute(arguments));
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    List<Workload> chosen =
        WORKLOADS.stream().filter(each -> workloads.contains(each.name())).toList();
    if (repeats < 1
        || chosen.size() < workloads.size()
        || chosen.stream().anyMatch(each -> each.size(scale) <= Input.NEAR_EMPTY)) {
      System.err.printf(
          "--repeats must be at least 1, --workloads among %s, and --scale must leave more than %d records.%n",
          WORKLOADS.stream().map(Workload::name).toList(), Input.NEAR_EMPTY);
      return ExitCode.USAGE;
    }
    List<Contender> contenders =
        alone
            ? List.of(new Product(launcher))
            : List.of(
                new Product(launcher),
                new FlinkSql(work),
                new Spark(work, System.getProperty("benchmarks.spark")),
                new ReadOnly(work));
    return print((servers, trials) ->
        new PeerBenchmark(servers, trials, contenders, repeats).run(chosen, scale));
  }

  @Command(description = "Times the product alone, on small and large inputs of many shapes.")
  int shapes(
      @Parameters(paramLabel = "NAME", description = "The shapes to run. Default: all.")
          String @Nullable [] names)
      throws IOException, InterruptedException {
    List<Shapes.Growth> chosen =
        Shapes.all().stream()
            .filter(each -> names == null || List.of(names).contains(each.name()))
            .toList();
    if (repeats < 1 || (names != null && chosen.size() < names.length)) {
      System.err.printf(
          "--repeats must be at least 1, and the shapes among %s.%n",
          Shapes.all().stream().map(Shapes.Growth::name).toList());
      return ExitCode.USAGE;
    }
    return print((servers, trials) ->
        new ShapesBenchmark(servers, trials, new Product(launcher), repeats).run(chosen));
  }

  @Command(
      description =
          "Measures a job that keeps running: idle, with few records, and with 256 writers.")
  int live() throws IOException, InterruptedException {
    return print((servers, trials) -> new LiveBenchmark(servers, trials, launcher).run());
  }

  private int print(Benchmark benchmark) throws IOException, InterruptedException {
    try (Sandbox sandbox = Sandbox.start(work);
        Topics topics = new Topics(sandbox.bootstrapServers());
        TableReader reader = new TableReader(sandbox.metastoreUri())) {
      Servers servers = new Servers(sandbox, topics, reader);
      System.out.print(benchmark.run(servers, new Trials(servers, work, project)));
    }
    return ExitCode.OK;
  }

  private interface Benchmark {
    String run(Servers servers, Trials trials) throws IOException, InterruptedException;
  }
}
