package io.hiveingestion.runtime.decode;

import static org.assertj.core.api.Assertions.assertThat;

import io.hiveingestion.runtime.Outcome;
import io.hiveingestion.runtime.plan.Plan;
import io.hiveingestion.runtime.plan.Planner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FormatsManualTest {
  @Test
  void theExampleGivesWhatTheManualShows(@TempDir Path folder) throws IOException {
    Plan plan = Planner.plan(Files.writeString(folder.resolve("example.yaml"), firstBlock("yaml")));
    Outcome outcome = ChangeExamplesTest.run(plan, firstBlock("csv").lines().toList());

    assertThat(Stream.concat(outcome.rows().stream(), outcome.deadLetters.stream()))
        .isEqualTo(firstBlock("text").lines().toList());
  }

  private static String firstBlock(String language) throws IOException {
    return Files.readString(Path.of("../docs/formats.md"))
        .replaceFirst("(?s).*?```" + language + "\n(.*?)```.*", "$1");
  }
}
