package io.hiveingestion.cli;

import java.nio.file.Path;

/** The checkout or the unpacked tarball that the command runs from. */
final class Home {
  private Home() {}

  static Path resolve(String file) {
    return Path.of(System.getProperty("hiveingestion.home"), file);
  }
}
