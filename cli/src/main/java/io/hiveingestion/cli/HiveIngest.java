package io.hiveingestion.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Throwables;
import io.hiveingestion.cli.infer.InferCommand;
import io.hiveingestion.cli.preview.PreviewCommand;
import io.hiveingestion.cli.sample.UnusableSample;
import io.hiveingestion.cli.validate.ValidateCommand;
import io.hiveingestion.crds.check.InvalidSpecException;
import io.hiveingestion.crds.spec.SecretValues;
import io.hiveingestion.crds.status.Failure;
import io.hiveingestion.runtime.Logs;
import io.hiveingestion.runtime.Secrets;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The command. Results go to standard output, and progress and errors to standard error. */
@Command(
    name = "hive-ingest",
    description =
        "Lands Kafka topics in Hive tables, exactly once. FILE is the HiveIngestion that kubectl takes.",
    subcommands = {
      DemoCommand.class,
      InferCommand.class,
      ValidateCommand.class,
      PreviewCommand.class,
      RunCommand.class,
      AuditCommand.class,
      QueryCommand.class,
      SchemaCommand.class,
      CompletionCommand.class
    },
    versionProvider = HiveIngest.Version.class,
    exitCodeListHeading = "%nExit codes:%n",
    exitCodeList = {"0:Done", "1:Anything else", "2:A wrong resource or call"})
public final class HiveIngest {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(names = "--version", versionHelp = true, description = "Show the version.")
  boolean version;

  @Option(
      names = {"-v", "--verbose"},
      scope = ScopeType.INHERIT,
      description = "Show the logs of Flink, Kafka and Hadoop, and stack traces.")
  boolean verbose;

  @Option(
      names = "--secrets",
      paramLabel = "DIR",
      scope = ScopeType.INHERIT,
      description = "Where the values of the resource's Secrets are, each in DIR/NAME/KEY.")
  @Nullable Path secrets;

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"hive-ingest " + Version.class.getPackage().getImplementationVersion()};
    }
  }

  public static void main(String[] args) {
    PrintWriter err = new PrintWriter(System.err, true, UTF_8);
    // The libraries log there.
    System.setErr(Secrets.OF_THIS_PROCESS.hiddenIn(System.err));
    System.exit(execute(new PrintWriter(System.out, true, UTF_8), err, args));
  }

  static int execute(PrintWriter out, PrintWriter err, String... args) {
    HiveIngest command = new HiveIngest();
    return new CommandLine(command)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false)
        .setOut(out)
        .setErr(err)
        .setExecutionStrategy(call -> {
          command.setUpLogging();
          SecretValues.findIn(command.secrets);
          return new CommandLine.RunLast().execute(call);
        })
        .setExecutionExceptionHandler((error, line, call) -> command.report(error, line.getErr()))
        .execute(args);
  }

  private void setUpLogging() {
    if (verbose) {
      Logs.showAll();
    } else {
      Logs.silenceLibraries();
    }
  }

  private int report(Exception error, PrintWriter err) {
    Consumer<String> say = line -> err.println(Secrets.OF_THIS_PROCESS.hiddenIn(line));
    String trace = Throwables.getStackTraceAsString(error);
    if (verbose) {
      say.accept(trace.stripTrailing());
    }
    if (error instanceof InvalidSpecException invalid) {
      int count = invalid.problems().size();
      err.println(
          count == 1 ? "The resource has a problem:" : "The resource has " + count + " problems:");
      invalid.problems().forEach(problem -> say.accept("  " + problem));
      return ExitCode.USAGE;
    }
    if (error instanceof UnusableSample) {
      say.accept("Error: " + error.getMessage());
      return ExitCode.USAGE;
    }
    Failure failure = Failure.in(trace);
    say.accept("Error: " + failure.message());
    return failure.reason() == Failure.Reason.INVALID_SPEC ? ExitCode.USAGE : ExitCode.SOFTWARE;
  }
}
