package io.hiveingestion.runtime.fuzz;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** What Jazzer calls. See job-runtime/fuzz. */
public final class FuzzTarget {
  private static Parser parser;

  private FuzzTarget() {}

  /** Writes each parser's seed to a folder of its name within the given one. */
  public static void main(String[] args) throws IOException {
    for (String name : Parser.NAMES) {
      Files.write(
          Files.createDirectories(Path.of(args[0], name)).resolve("seed"),
          Parser.named(name, false).seed());
    }
  }

  public static void fuzzerInitialize(String[] args) {
    parser = Parser.named(args[0], false);
  }

  public static void fuzzerTestOneInput(byte[] input) {
    var _ = parser.check().test(input);
  }
}
