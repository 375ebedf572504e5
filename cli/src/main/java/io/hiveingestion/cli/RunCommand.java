package io.hiveingestion.cli;

import io.hiveingestion.runtime.plan.Planner;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "run", description = "Run an ingestion in this process. Ctrl-C commits and stops.")
final class RunCommand implements Callable<Integer> {
  @Spec CommandSpec command;

  @Parameters(paramLabel = "FILE", description = "The resource.")
  Path file;

  @Option(
      names = "--until-caught-up",
      description = "Commit all that the topics hold now, and stop.")
  boolean untilCaughtUp;

  @Override
  public Integer call() throws InterruptedException {
    new Run(Planner.plan(file), command.commandLine().getOut(), command.commandLine().getErr())
        .execute(untilCaughtUp);
    return 0;
  }
}
