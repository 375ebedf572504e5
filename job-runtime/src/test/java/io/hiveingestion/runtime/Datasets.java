package io.hiveingestion.runtime;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;

/** Public test data, which the project does not ship. It lies beside the checkout. */
public final class Datasets {
  private Datasets() {}

  /** Skips the test if the dataset is not there. */
  public static Path folder(String name) {
    Path folder = Path.of("../../shared/data", name);
    assumeTrue(Files.isDirectory(folder), folder + " is not there");
    return folder;
  }
}
