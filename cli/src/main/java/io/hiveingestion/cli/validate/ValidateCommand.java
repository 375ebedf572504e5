package io.hiveingestion.cli.validate;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.hiveingestion.crds.check.InvalidSpecException;
import io.hiveingestion.crds.check.Problem;
import io.hiveingestion.crds.check.ResourceFile;
import io.hiveingestion.crds.check.YamlDocument;
import io.hiveingestion.runtime.Secrets;
import io.hiveingestion.runtime.row.Names;
import io.hiveingestion.runtime.row.Plural;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "validate",
    description = "Check resources: their fields, types and expressions. Changes nothing.")
public final class ValidateCommand implements Callable<Integer> {
  @Spec CommandSpec command;

  @Parameters(
      arity = "1..*",
      paramLabel = "FILE",
      description = "YAML files, folders to search for them, or - for standard input.")
  List<Path> paths;

  @Option(
      names = "--connect",
      description =
          "Also check the topics, the tables, the jars, the registry and the permissions.")
  boolean connect;

  /** The place of the first stream that writes each. */
  private final Map<Validation.Sink, String> writers = new HashMap<>();

  private int resources;
  private int problems;
  private int unreachable;

  @Override
  public Integer call() throws IOException {
    for (Path path : paths) {
      int before = resources + problems;
      for (Path file : Files.isDirectory(path) ? filesIn(path) : List.of(path)) {
        check(file);
      }
      if (resources + problems == before) {
        print(path.toString(), "note", "It holds no HiveIngestion, so nothing in it is checked.");
      }
    }
    boolean none = resources == 0 && problems == 0;
    command
        .commandLine()
        .getErr()
        .println(
            none
                ? "There is no HiveIngestion in " + paths + "."
                : "%s checked: %s%s."
                    .formatted(
                        Plural.of(resources, "resource"),
                        Plural.of(problems, "problem"),
                        unreachable == 0 ? "" : ", and a server that does not answer"));
    return none || problems > 0
        ? ExitCode.USAGE
        : unreachable > 0 ? ExitCode.SOFTWARE : ExitCode.OK;
  }

  private void check(Path file) throws IOException {
    List<YamlDocument> documents;
    try {
      documents =
          YamlDocument.allIn(
              file.toString().equals("-") ? System.in.readAllBytes() : ResourceFile.bytesOf(file));
    } catch (InvalidSpecException e) {
      Problem problem = e.problems().getFirst();
      problems++;
      print(
          file + problem.path().replace("file", "").replace("line ", ":"),
          "error",
          "The file " + problem.message());
      return;
    }
    documents.stream().filter(YamlDocument::isIngestion).forEach(document -> check(file, document));
  }

  private void check(Path file, YamlDocument document) {
    Validation result = Validation.of(document, connect);
    Function<String, String> place = path -> file + ":" + document.lineOf(path);
    resources++;
    problems += result.problems().size();
    result.problems().stream()
        .sorted(Comparator.comparingInt(problem -> document.lineOf(problem.path())))
        .forEach(problem -> print(place.apply(problem.path()), "error", problem.toString()));
    result.notes().forEach(note -> print(place.apply(note.path()), "note", note.toString()));
    if (result.sink() != null) {
      claim(result.sink(), place.apply("spec.sink.table"));
    }
    if (result.outage() != null) {
      unreachable++;
      print(place.apply("spec"), "error", result.outage().message());
    }
  }

  private void claim(Validation.Sink sink, String place) {
    String first = writers.computeIfAbsent(sink, unclaimed -> place);
    if (!first.equals(place)) {
      problems++;
      print(
          place,
          "error",
          "spec.sink.table: %s is also written by the stream at %s, and one would stop the other. Give each its own table, or check them apart if they are for different clusters."
              .formatted(sink.table(), first));
    }
  }

  /** As compilers do, which editors and CI systems can read. */
  private void print(String place, String kind, String text) {
    command
        .commandLine()
        .getOut()
        .println(
            place
                + ": "
                + kind
                + ": "
                + Secrets.OF_THIS_PROCESS.hiddenIn(text).replaceAll("\\s*\\R\\s*", " "));
  }

  /** A folder may hold other YAML that is not even valid, such as a chart's templates. */
  private static List<Path> filesIn(Path folder) throws IOException {
    List<Path> found = new ArrayList<>();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.sorted().toList()) {
        if (file.toString().matches("(?i).*\\.ya?ml")
            && Files.isRegularFile(file)
            && Names.lower(Files.readString(file, ISO_8859_1).replace("\0", ""))
                .contains("hiveingestion")) {
          found.add(file);
        }
      }
    }
    return found;
  }
}
