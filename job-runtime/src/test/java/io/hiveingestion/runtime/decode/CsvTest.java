package io.hiveingestion.runtime.decode;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.hiveingestion.crds.check.Problems;
import io.hiveingestion.crds.check.ResourceFile;
import io.hiveingestion.runtime.Datasets;
import io.hiveingestion.runtime.Outcome;
import io.hiveingestion.runtime.TestSpec;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CsvTest {
  @Test
  void aHeaderIsAControlMessageAndAMessageMayHoldSeveralLines() {
    Outcome outcome =
        Outcome.of(
            csv("user_name STRING", "score DOUBLE"),
            "\uFEFFUser Name,\"SCORE\"\r\n",
            "Bill,1.5",
            "a,\r\n  \r\nscore,3\n",
            "");

    assertThat(outcome.rows()).containsExactly("Bill|1.5", "a|NULL", "score|3.0");
    assertThat(outcome.counts.control()).isEqualTo(2);
  }

  @Test
  void followsTheOptions() {
    TestSpec spec =
        csv("a STRING", "{name: at, type: BIGINT, metadata: offset}", "b STRING", "c ARRAY<INT>")
            .with("source.csv", "{delimiter: '||', quote: \"'\", escape: '\\', nullText: '\\N'}");

    assertThat(Outcome.of(spec, "\\N||'\\N'||[1,2]", "x|y\\|||'it\\'s C:\\temp'||\\N").rows())
        .containsExactly("NULL|0|\\N|[1, 2]", "x|y||1|it's C:\\temp|NULL");
  }

  @Test
  void emptyOptionsSurviveTheWayToAPod() {
    TestSpec spec = csv("a STRING", "b STRING").with("source.csv", "{quote: '', nullText: ''}");
    ResourceFile resource = spec.plan().resource();

    assertThat(ResourceFile.parse(resource.toYaml().getBytes(UTF_8), new Problems()))
        .isEqualTo(resource);
    assertThat(Outcome.of(spec, "\"a,").rows()).containsExactly("\"a|NULL");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          a;1          | MALFORMED 'a;1' has 1 fields between ',', for 2 columns.*
          a,1,5        | MALFORMED 'a,1,5' has 3 fields.*
          ,            | AMBIGUOUS ',' is only delimiters.*
          "a,1         | MALFORMED .* no closing quote.*
          "a"b",1      | MALFORMED .* after its closing quote.*
          a, "1"       | AMBIGUOUS .* space before its quote.*
          a,"1,5"      | AMBIGUOUS score: '1,5' is not a number.*numberFormat.*
          score,name   | AMBIGUOUS The header has the order.*
          """)
  void refusesWhatItCannotBeSureOf(String line, String deadLetter) {
    Outcome outcome = Outcome.of(csv("name STRING", "score INT"), "fine,1\n" + line);

    assertThat(outcome.rows()).isEmpty();
    assertThat(outcome.deadLetters).singleElement().asString().matches(deadLetter);
  }

  @Test
  void refusesOtherEncodings() {
    List<byte[]> messages =
        List.of(
            "é,b".getBytes(StandardCharsets.ISO_8859_1),
            "a,b".getBytes(StandardCharsets.UTF_16),
            "a,b".getBytes(StandardCharsets.UTF_16LE));

    assertThat(Outcome.of(csv("x STRING", "y STRING"), messages).deadLetters)
        .hasSize(3)
        .allMatch(letter -> letter.contains("is not UTF-8"));
  }

  @Test
  void readsBackWhatWasQuotedOrEscaped() {
    Random random = new Random(11);
    String alphabet = "a, \"\\\r\né代";
    List<String> messages = new ArrayList<>();
    List<String> expected = new ArrayList<>();
    for (int round = 0; round < 2000; round++) {
      List<String> values =
          Stream.generate(() ->
                  random
                      .ints(random.nextInt(6), 0, alphabet.length())
                      .mapToObj(i -> alphabet.substring(i, i + 1))
                      .collect(joining()))
              .limit(3)
              .toList();
      expected.add(String.join("|", values));
      messages.add(values.stream().map(value -> written(value, random)).collect(joining(",")));
    }
    TestSpec spec = csv("x STRING", "y STRING", "z STRING").with("source.csv.escape", "'\\'");

    assertThat(Outcome.of(spec, messages.toArray(String[]::new)).rows()).isEqualTo(expected);
  }

  @Test
  void everyFileOfCsvSpectrumGivesItsValues() throws IOException {
    Path folder = Datasets.folder("csv-spectrum");
    File[] files = folder.resolve("csvs").toFile().listFiles();
    assertThat(files).hasSize(11);
    for (File file : files) {
      JsonNode answer =
          new ObjectMapper()
              .readTree(folder.resolve("json/" + file.getName().replace(".csv", ".json")).toFile());
      TestSpec spec =
          csv(
              answer
                  .get(0)
                  .propertyStream()
                  .map(field -> field.getKey() + " STRING")
                  .toArray(String[]::new));
      List<String> expected =
          answer
              .valueStream()
              .map(row -> row.valueStream().map(JsonNode::asText).collect(joining("|")))
              .toList();
      String text = Files.readString(file.toPath());
      // A record ends at a line end that an even number of quotes follows.
      String[] records = text.split("\r?\n(?=([^\"]*\"[^\"]*\")*[^\"]*\\z)");

      assertThat(Outcome.of(spec, records).rows()).as(file.getName()).isEqualTo(expected);
      assertThat(Outcome.of(spec, text).rows()).as(file.getName()).isEqualTo(expected);
    }
  }

  private static String written(String value, Random random) {
    return switch (random.nextInt(3)) {
      case 0 -> '"' + value.replace("\\", "\\\\").replace("\"", "\"\"") + '"';
      case 1 -> '"' + value.replaceAll("[\\\\\"]", "\\\\$0") + '"';
      default -> value.isEmpty() ? "\"\"" : value.replaceAll("[\\\\\",\r\n]", "\\\\$0");
    };
  }

  private static TestSpec csv(String... columns) {
    return TestSpec.of(columns).with("source.format", "csv");
  }
}
