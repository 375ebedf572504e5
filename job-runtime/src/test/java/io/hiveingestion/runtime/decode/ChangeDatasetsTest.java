package io.hiveingestion.runtime.decode;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.hiveingestion.runtime.Datasets;
import io.hiveingestion.runtime.Outcome;
import io.hiveingestion.runtime.TestSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Real messages of Debezium, Canal and Maxwell, from the tests of Apache Flink and Apache Paimon.
 */
class ChangeDatasetsTest {
  private static final String[] PRODUCT = {
    "id INT", "name STRING", "description STRING", "weight DOUBLE"
  };
  private static final String ALL_TYPES = "debezium/table/schema/alltype/debezium-data-1.txt";

  @TestFactory
  Stream<DynamicTest> everyFileGivesItsCounts() throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    for (String dataset : List.of("cdc-flink", "cdc-paimon")) {
      Files.readAllLines(Datasets.folder(dataset).resolve("counts.tsv")).stream()
          .skip(1)
          .map(line -> List.of(line.split("\t")))
          .forEach(counts ->
              tests.add(
                  DynamicTest.dynamicTest(counts.getFirst(), () -> checkCounts(dataset, counts))));
    }
    assertThat(tests).hasSize(110);
    return tests.stream();
  }

  @ParameterizedTest
  @ValueSource(strings = {"canal-data.txt", "maxwell-data.txt"})
  void theLastChangeOfEachKeyRebuildsTheTable(String file) throws IOException {
    assertThat(
            read("cdc-flink", file, TestSpec.of(PRODUCT))
                .query(
                    "SELECT id FROM t GROUP BY id HAVING arg_max(cdc_op, cdc_sequence) <> 'delete' ORDER BY id"))
        .containsExactly("101", "104", "105", "106", "107", "108", "109", "110");
  }

  @Test
  void aPatternPicksOneOfFourTables() throws IOException {
    Outcome outcome =
        read(
            "cdc-flink",
            "canal-data-filter-table.txt",
            TestSpec.of(PRODUCT).with("source.canal.tablePattern", "product"));

    assertThat(outcome.deadLetters).isEmpty();
    assertThat(outcome.counts.rows()).isEqualTo(20);
  }

  @ParameterizedTest
  @ValueSource(strings = {"debezium-data-schema-%s.txt", "debezium-postgres-data-schema-%s.txt"})
  void theWrapperMakesNoDifferenceAndNoRowIsOf1970(String files) throws IOException {
    String sql = "SELECT id, name, description, cdc_op, year(cdc_time) FROM t";

    assertThat(read("cdc-flink", files.formatted("include"), TestSpec.of(PRODUCT)).query(sql))
        .hasSize(16)
        .allMatch(row -> row.endsWith("|2020"))
        .isEqualTo(read("cdc-flink", files.formatted("exclude"), TestSpec.of(PRODUCT)).query(sql));
  }

  @Test
  void debeziumsTypes() throws IOException {
    TestSpec spec =
        TestSpec.of(
                "_date DATE",
                "_datetime3 TIMESTAMP",
                "_datetime6 TIMESTAMP",
                "_timestamp TIMESTAMP",
                "_varbin BYTES",
                "_big_decimal DECIMAL(38,10)",
                "_time STRING")
            .with("timeZone", "Asia/Shanghai");

    assertThat(read("cdc-paimon", ALL_TYPES, spec).rows())
        .singleElement()
        .asString()
        .startsWith(
            "2023-03-23|2023-03-23 14:30:05.123|2023-03-23 14:30:05.123456|2023-03-24 06:00:10.123456"
                + "|more bytes|2222222222222222300000001111.1234567890|10:13:23|snapshot|2024-01-25");
  }

  @Test
  void canalsTypes() throws IOException {
    TestSpec spec =
        TestSpec.of(
            "_boolean BOOLEAN",
            "_numeric DECIMAL(8,3)",
            "_datetime6 TIMESTAMP",
            "_varbin BYTES",
            "_point BYTES");

    assertThat(
            read("cdc-paimon", "canal/table/alltype/canal-data.txt", spec)
                .query(
                    "SELECT _boolean, _numeric, _datetime6::VARCHAR, decode(_varbin), right(hex(_point), 4) FROM t"))
        .startsWith("true|12345.110|2023-03-23 14:30:05.123456|more bytes|F03F");
  }

  @Test
  void namesMatchInAnyCaseAndAnAbsentColumnIsNull() throws IOException {
    TestSpec spec = TestSpec.of("k1 INT", "v2 STRING").select("k1", "v2");

    assertThat(read("cdc-paimon", "canal/database/case-insensitive/canal-data-1.txt", spec).rows())
        .containsExactly("5|NULL", "7|NULL", "8|added");
  }

  @Test
  void aValueThatOutgrewItsColumnIsADeadLetter() throws IOException {
    assertThat(
            read(
                    "cdc-paimon",
                    "canal/table/schemaevolution/canal-data-3.txt",
                    TestSpec.of("v2 INT"))
                .deadLetters)
        .hasSize(3)
        .allMatch(letter -> letter.contains("is out of range for INT"));
  }

  @ParameterizedTest
  @CsvSource({"database, 1", "table, 2"})
  void aChangeWithoutATimeHasNoEventTime(String folder, int messages) throws IOException {
    assertThat(
            read(
                    "cdc-paimon",
                    "canal/" + folder + "/incomplete/canal-data-1.txt",
                    TestSpec.of("k INT"))
                .deadLetters)
        .hasSize(messages)
        .allMatch(letter -> letter.startsWith("BAD_EVENT_TIME"));
  }

  /** The counts are: the file, messages, inserts, snapshot rows, updates, deletes and DDL. */
  private static void checkCounts(String dataset, List<String> counts) throws IOException {
    String file = counts.getFirst();
    Set<String> fields = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (String line : lines(dataset, file)) {
      JsonNode message = new ObjectMapper().readTree(line);
      JsonNode change = message.has("payload") ? message.get("payload") : message;
      Stream.of(
              change.path("before"),
              change.path("after"),
              change.path("data"),
              change.at("/data/0"))
          .forEach(row -> row.fieldNames().forEachRemaining(fields::add));
    }
    List<String> columns = new ArrayList<>();
    fields.forEach(field ->
        columns.add("{name: c%d, type: STRING, path: '`%s`'}".formatted(columns.size(), field)));
    columns.add("{name: arrived, type: TIMESTAMP, metadata: timestamp}");
    Outcome outcome =
        read(
            dataset,
            file,
            TestSpec.of(columns.toArray(String[]::new))
                .with("source.eventTime.column", "arrived")
                .with("sink.partitionBy", "[{name: cdc_op}]"));
    int deletesWithoutRow = file.contains("replica-identity") ? 1 : 0;
    ToLongFunction<String> rows =
        operation -> Collections.frequency(outcome.partitions, List.of(operation));

    assertThat(outcome.deadLetters).hasSize(deletesWithoutRow);
    assertThat(
            Stream.of(
                    outcome.counts.records(),
                    rows.applyAsLong("insert"),
                    rows.applyAsLong("snapshot"),
                    rows.applyAsLong("update"),
                    rows.applyAsLong("delete") + deletesWithoutRow,
                    outcome.counts.control())
                .map(String::valueOf))
        .isEqualTo(counts.subList(1, counts.size()));
  }

  private static Outcome read(String dataset, String file, TestSpec spec) throws IOException {
    String format = file.replaceFirst("\\W.*", "");
    return Outcome.of(
        spec.with("source.format", format), lines(dataset, file).toArray(String[]::new));
  }

  private static List<String> lines(String dataset, String file) throws IOException {
    return Files.readAllLines(Datasets.folder(dataset).resolve(file));
  }
}
