package io.hiveingestion.cli;

import io.hiveingestion.crds.check.ResourceFile;
import io.hiveingestion.crds.spec.IngestionSpec;
import io.hiveingestion.crds.spec.TableName;
import io.hiveingestion.runtime.hive.HadoopWarehouse;
import io.hiveingestion.runtime.query.SqlQuery;
import io.hiveingestion.sandbox.Samples;
import io.hiveingestion.sandbox.Sandbox;
import io.hiveingestion.sandbox.Topics;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.flink.util.FileUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "demo",
    description =
        "Start a Kafka and a metastore, run the examples on sample data, and print the tables.")
final class DemoCommand implements Callable<Integer> {
  private static final List<String> EXAMPLES =
      List.of(
          "kafka-hive.yaml",
          "cdc-hive.yaml",
          "cdc-debezium.yaml",
          "dim-join.yaml",
          "batch-clean.yaml");

  @Spec CommandSpec command;

  @Option(
      names = "--keep",
      description = "Then keep the servers up until Ctrl-C, to try 'run' and 'query' against them.")
  boolean keep;

  @Override
  public Integer call() throws IOException, InterruptedException {
    PrintWriter err = command.commandLine().getErr();
    Path folder = Files.createTempDirectory("hive-ingest-demo-");
    err.println("Starting Kafka and a Hive metastore");
    try (Sandbox sandbox = Sandbox.start(folder)) {
      try (Topics topics = new Topics(sandbox.bootstrapServers())) {
        Samples.load(topics);
      }
      Samples.loadTables(sandbox.metastoreUri());
      Samples.copyFunctionsTo(folder.resolve("examples/functions.jar").toString());
      for (String example : EXAMPLES) {
        err.println("Running examples/" + example);
        show(aimAt(sandbox, example, folder));
      }
      if (keep) {
        err.printf(
            "%nKafka is at %s and the metastore at %s until you press Ctrl-C. In another terminal, try:%n  %s run %s%n  %3$s query %4$s 'SELECT * FROM ods.orders'%n",
            sandbox.bootstrapServers(),
            sandbox.metastoreUri(),
            Home.resolve("bin/hive-ingest"),
            folder.resolve(EXAMPLES.getFirst()));
        try (StopSignal stop = new StopSignal()) {
          stop.await(ChronoUnit.CENTURIES.getDuration());
        }
      }
    }
    // Not after a failure, whose message may point to the servers' logs.
    FileUtils.deleteDirectory(folder.toFile());
    return 0;
  }

  private void show(Path example) throws InterruptedException {
    PrintWriter out = command.commandLine().getOut();
    // No one else reads these tables, so an overwrite need wait for no one.
    Run run =
        new Run(
            out,
            command.commandLine().getErr(),
            hive -> new HadoopWarehouse(hive, false, Duration.ZERO));
    IngestionSpec spec =
        run.execute(problems -> ResourceFile.read(example, problems), true, zone -> Instant.now())
            .spec();
    TableName table = TableName.parse(spec.sink().table());
    SqlQuery.print(
        spec.hive(),
        spec.zone(),
        "SELECT * FROM `%s`.`%s`".formatted(table.database(), table.table()),
        out);
  }

  /** A copy of the example that names the sandbox's servers instead of those of examples/stack. */
  private static Path aimAt(Sandbox sandbox, String example, Path folder) throws IOException {
    String yaml = Files.readString(Home.resolve("examples/" + example));
    return Files.writeString(
        folder.resolve(example),
        yaml.replace("kafka:9092", sandbox.bootstrapServers())
            .replace("thrift://metastore:9083", sandbox.metastoreUri())
            .replace("hdfs://hdfs:8020", "file://" + folder));
  }
}
