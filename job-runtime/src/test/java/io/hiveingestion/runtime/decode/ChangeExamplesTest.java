package io.hiveingestion.runtime.decode;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hiveingestion.runtime.Outcome;
import io.hiveingestion.runtime.plan.Plan;
import io.hiveingestion.runtime.plan.Planner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChangeExamplesTest {
  private static final Path SAMPLES =
      Path.of("../sandbox/src/main/resources/io/hiveingestion/sandbox/changes.jsonl");

  @Test
  void asJsonADeleteKeepsOnlyItsId() throws IOException {
    assertThat(run("cdc-hive.yaml").rows())
        .containsExactly("c|1|张三|10|100", "c|2|Bill|20|200", "u|1|张三|10|150", "d|2|NULL|NULL|NULL");
  }

  @Test
  void asDebeziumADeleteKeepsTheOldRow() throws IOException {
    assertThat(
            run("cdc-debezium.yaml")
                .query("SELECT cdc_op, id, name, area_id, money FROM t ORDER BY cdc_sequence"))
        .containsExactly(
            "insert|1|张三|10|100",
            "insert|2|Bill|20|200",
            "update|1|张三|10|150",
            "delete|2|Bill|20|200");
  }

  @ParameterizedTest
  @ValueSource(strings = {"cdc-hive.yaml", "cdc-debezium.yaml"})
  void rowsGoToTheMinuteOfArrivalAndColumnsHaveComments(String example) throws IOException {
    assertThat(run(example).partitions).containsOnly(List.of("2025-03-09", "22", "05"));
    assertThat(plan(example).tableShape().columns())
        .anyMatch(column -> "代号".equals(column.comment()));
  }

  private static Plan plan(String example) {
    return Planner.plan(Path.of("../examples", example));
  }

  private static Outcome run(String example) throws IOException {
    return run(plan(example), Files.readAllLines(SAMPLES));
  }

  static Outcome run(Plan plan, List<String> lines) {
    return new Outcome(
        plan,
        IntStream.range(0, lines.size())
            .mapToObj(i -> Outcome.record(i, null, lines.get(i).getBytes(UTF_8)))
            .toList());
  }
}
