package io.hiveingestion.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(name = "schema", description = "Print the resource's JSON Schema, for editors.")
final class SchemaCommand implements Callable<Integer> {
  @Spec CommandSpec command;

  @Override
  public Integer call() throws IOException {
    Path schema = Home.resolve("deploy/hiveingestion.schema.json");
    command.commandLine().getOut().println(Files.readString(schema).strip());
    return ExitCode.OK;
  }
}
