package io.hiveingestion.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The tarball, unpacked under a name with a space, and started through a link. */
record Tarball(Path folder, Path programs) {
  static Tarball unpackIn(Path folder) throws IOException, InterruptedException {
    Path home = Files.createDirectory(folder.resolve("hive ingest"));
    Process tar =
        new ProcessBuilder(
                "tar",
                "-xf",
                "target/hive-ingest.tar",
                "--strip-components=1",
                "-C",
                home.toString())
            .redirectErrorStream(true)
            .start();
    List<String> complaints = tar.inputReader().lines().toList();
    assertThat(tar.waitFor()).as("%s", complaints).isZero();

    Path programs = Files.createDirectory(folder.resolve("programs"));
    Files.createSymbolicLink(programs.resolve("hive-ingest"), home.resolve("bin/hive-ingest"));
    Path brokenMaven = Files.writeString(programs.resolve("mvn"), "#!/bin/sh\nexit 1\n");
    assertThat(brokenMaven.toFile().setExecutable(true)).isTrue();
    return new Tarball(folder, programs);
  }

  Invocation invoke(String... arguments) throws IOException {
    return new Invocation(
        programs.resolve("hive-ingest"),
        Map.of("PATH", programs + File.pathSeparator + System.getenv("PATH")),
        folder,
        arguments);
  }
}
