package io.hiveingestion.cli;

import io.hiveingestion.crds.check.Problems;
import io.hiveingestion.crds.check.ResourceFile;
import io.hiveingestion.crds.spec.IngestionSpec;
import io.hiveingestion.crds.spec.SecretValues;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The resource that a command works on. */
public final class ResourceArgument {
  @Parameters(index = "0", paramLabel = "FILE", description = "The resource.")
  Path file;

  @Option(
      names = "--name",
      paramLabel = "NAME",
      description = "Which one, if the file holds several.")
  @Nullable String name;

  /** The result is sound only without problems. */
  public ResourceFile read(Problems problems) {
    ResourceFile resource = ResourceFile.read(file, name, problems);
    findSecrets(resource.spec(), problems);
    return resource;
  }

  /** With --secrets, all that are missing are named at once, before any server is asked. */
  public static void findSecrets(IngestionSpec spec, Problems problems) {
    if (SecretValues.hasFolder()) {
      problems.attemptEach(spec.secrets(), SecretValues::of);
      problems.attemptEach(spec.hive().secretFiles(), SecretValues::fileOf);
    }
  }

  IngestionSpec spec() {
    Problems problems = new Problems();
    IngestionSpec spec = read(problems).spec();
    problems.throwIfAny();
    return spec;
  }
}
