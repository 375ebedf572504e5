package io.hiveingestion.runtime.decode;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import com.fasterxml.jackson.databind.json.JsonMapper;
import io.hiveingestion.runtime.Outcome;
import io.hiveingestion.runtime.TestSpec;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RealWorldInputTest {
  private static final JsonMapper JSON = new JsonMapper();

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2025-03-09 22:05:06",
        "2025/3/9 22:05:06",
        " 2025-03-09T22:05:06.000000000000 ",
        "2025-03-09T14:05:06Z",
        "2025-03-09 09:05:06 -0500",
        "2025-03-09T15:05:06+01:00[Europe/Paris]",
        "2025-03-09 14:05:06 +0000 UTC",
        "1741529106",
        "1741529106000",
        "1741529106000000",
        "1741529106000000000"
      })
  void aTimeIsTheSameInEverySpellingAndFormat(String text) {
    assertThat(inEachFormat("v TIMESTAMP", "Asia/Shanghai", text))
        .containsOnly("2025-03-09 22:05:06");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          1,234.5 | 1,234         | 1234.00
          1,234.5 | -1,234,567.25 | -1234567.25
          1.234,5 | 1.234         | 1234.00
          1.234,5 | 19,99         | 19.99
          1 234,5 | 1\u00A0234,5  | 1234.50
          1'234.5 | 1'234         | 1234.00
          1,234.5 | 19,99         | BAD_VALUE v: '19,99' is not a number in the column's numberFormat, 1,234.5.
          1.234,5 | 0.125         | BAD_VALUE v: '0.125' is not a number in the column's numberFormat, 1.234,5.
          """)
  void numberFormatSettlesTheMarks(String format, String text, String expected) {
    String column = "{name: v, type: 'DECIMAL(9,2)', numberFormat: \"%s\"}".formatted(format);
    assertThat(inEachFormat(column, "UTC", text)).containsOnly(expected);
  }

  @Test
  void aJsonNumberIsNotInTheNumberFormat() {
    TestSpec spec = TestSpec.of("{name: v, type: DOUBLE, numberFormat: '1.234,5'}");
    assertThat(Outcome.of(spec, "{\"v\":1.234}").rows()).containsExactly("1.234");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          DATE          | 03/04/2025          | 03/04/2025       | timeFormat
          INT           | 1,234               | 1,234            | numberFormat
          DOUBLE        | 1.234,5             | 1.234,5          | numberFormat
          TIMESTAMP     | 2025-03-09 02:00:00 | 2025-03-09T02:00 | spec.timeZone
          TIMESTAMP_LTZ | 2025-03-09 02:59:00 | 2025-03-09T02:59 | spec.timeZone
          """)
  void whatIsAmbiguousNamesTheColumnTheValueAndTheSetting(
      String type, String text, String shown, String setting) {
    assertThat(inEachFormat("v " + type, "America/New_York", text))
        .allSatisfy(
            letter -> assertThat(letter).startsWith("AMBIGUOUS v: ").contains(shown, setting));
  }

  @Test
  void timesBesideASkippedHourAndASkippedMidnightPass() {
    assertThat(inEachFormat("v TIMESTAMP", "America/New_York", "2025-03-09 03:00"))
        .containsOnly("2025-03-09 03:00:00");
    assertThat(inEachFormat("v TIMESTAMP", "America/Sao_Paulo", "2018-11-04"))
        .containsOnly("2018-11-04 00:00:00");
  }

  @Test
  void twoKeysThatDisagreeAreBothShown() {
    assertThat(Outcome.of(TestSpec.of("id INT"), "{\"Id\":4,\"ID\":5}").deadLetters)
        .singleElement()
        .asString()
        .contains("AMBIGUOUS id:", "'4' and '5'", "path");
  }

  @Test
  void jsonMayBeInsideAString() {
    String record = "{\"id\":1,\"geo\":" + quoted(" \n{\"zip\":9} ") + "}";
    Outcome outcome =
        Outcome.of(
            TestSpec.of("id INT", "geo ROW<zip INT>"),
            record,
            quoted(record),
            quoted("[" + record + "]"),
            "[" + quoted(record) + "]",
            "{\"id\":2,\"geo\":\"{\\\"zip\\\":\"}",
            quoted("[" + quoted("[" + quoted(record) + "]") + "]"),
            record);

    assertThat(outcome.rows()).hasSize(5).containsOnly("1|{'zip': 9}");
    assertThat(outcome.deadLetters)
        .satisfiesExactly(
            broken -> assertThat(broken).startsWith("BAD_VALUE geo: '{\"zip\":'"),
            deep -> assertThat(deep).startsWith("TOO_LARGE"));
  }

  @Test
  void aChangeMayBeInsideAString() {
    Outcome outcome =
        Outcome.of(
            TestSpec.of("id INT").with("source.format", "debezium"),
            quoted("{\"op\":\"c\",\"ts_ms\":1741529106789,\"after\":{\"id\":7}}"),
            "{\"op\":\"c\",\"ts_ms\":1741529106789,\"after\":" + quoted("{\"id\":8}") + "}",
            quoted("{\"ts_ms\":1741529106789}"));

    assertThat(outcome.query("SELECT id FROM t")).containsExactly("7", "8");
    assertThat(outcome.counts.control()).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"GBK", "Shift_JIS", "UTF-16", "UTF-16LE"})
  void csvIsReadInItsEncoding(String encoding) {
    TestSpec spec =
        TestSpec.of("city STRING", "n INT")
            .with("source.format", "csv")
            .with("source.csv", "{delimiter: '|', encoding: %s}".formatted(encoding));
    // The second byte of 億 in GBK, and of ポ in Shift_JIS, is that of the delimiter.
    byte[] good = "city|n\r\n億ポ|7\r\n".getBytes(Charset.forName(encoding));

    Outcome outcome = Outcome.of(spec, List.of(good, new byte[] {(byte) 0x81}));

    assertThat(outcome.rows()).containsExactly("億ポ|7");
    assertThat(outcome.deadLetters)
        .singleElement()
        .asString()
        .contains("MALFORMED", "csv.encoding");
  }

  @Test
  void aHeaderIsKnownInTheCapitalsOfOtherAlphabets() {
    TestSpec spec = TestSpec.of("Änderung STRING", "сумма STRING").with("source.format", "csv");

    assertThat(Outcome.of(spec, "Änderung,Сумма", "änderung,СУММА", "Übung,сумма").rows())
        .containsExactly("Übung|сумма");
  }

  @Test
  void wrongSettingsAreNamed() {
    assertThat(
            TestSpec.of(
                    "{name: a, type: INT, numberFormat: '#,##0'}",
                    "{name: b, type: STRING, numberFormat: '1,234.5'}")
                .with("source.format", "csv")
                .with("source.csv.encoding", "ANSI")
                .problems())
        .extracting(problem -> problem.split(":", 2)[0])
        .containsExactly(
            "spec.source.columns[0].numberFormat",
            "spec.source.columns[1].numberFormat",
            "spec.source.csv.encoding");
  }

  @Test
  void fieldsThatNoColumnTakesAreCountedOncePerRecord() {
    Outcome outcome =
        Outcome.of(
            TestSpec.of(
                "{name: user_id, type: INT, required: true}",
                "raw STRING",
                "items ARRAY<ROW<sku STRING>>",
                "tags MAP<STRING,ROW<n INT>>",
                "{name: zip, type: INT, path: geo.zip}"),
            "{\"userId\":1,\"raw\":{\"a\":1},\"items\":[{\"qty\":1},{\"qty\":2}],\"tags\":{\"k\":{\"n\":1}},\"uid\":1}",
            "{\"uid\":2,\"geo\":" + quoted("{\"zip\":1,\"city\":\"x\"}") + ",\"a\\nb\":0}");

    assertThat(outcome.fields.records()).isEqualTo(2);
    assertThat(outcome.fields.unknown())
        .containsOnly(
            entry("items.qty", 1L), entry("uid", 2L), entry("geo.city", 1L), entry("a?b", 1L));
  }

  @Test
  void ofAChangeOnlyTheRowHasUnknownFields() {
    Outcome outcome =
        Outcome.of(
            TestSpec.of("id INT").with("source.format", "canal"),
            "{\"type\":\"INSERT\",\"es\":1741529106000,\"sql\":\"\",\"data\":[{\"id\":\"x\",\"qty\":\"5\"}]}");

    assertThat(outcome.fields.unknown()).containsOnly(entry("qty", 1L));
  }

  @Test
  void theSampleIsSmallAndSeesRecordsThatAlternate() {
    Outcome outcome =
        Outcome.of(
            TestSpec.of("id INT"),
            IntStream.range(0, 100_000)
                .mapToObj(i -> "{\"id\":1,\"f%d\":0}".formatted(i % 4))
                .toArray(String[]::new));

    assertThat(outcome.fields.records()).isBetween(30L, 100L);
    assertThat(outcome.fields.unknown()).containsOnlyKeys("f0", "f1", "f2", "f3");
  }

  /** What the text gives as JSON, as CSV, as Canal's change and as a raw message. */
  private static List<String> inEachFormat(String column, String zone, String text) {
    String object = "{\"v\":" + quoted(text) + "}";
    return Map.of(
            "json",
            object,
            "csv",
            '"' + text + '"',
            "canal",
            "{\"type\":\"INSERT\",\"es\":1741529106000,\"data\":[" + object + "]}",
            "raw",
            text)
        .entrySet()
        .stream()
        .map(message ->
            Outcome.of(
                TestSpec.of(column).with("timeZone", zone).with("source.format", message.getKey()),
                message.getValue()))
        .map(outcome ->
            outcome.deadLetters.isEmpty()
                ? outcome.query("SELECT v::VARCHAR FROM t").getFirst()
                : outcome.deadLetters.getFirst())
        .toList();
  }

  private static String quoted(String text) {
    return JSON.valueToTree(text).toString();
  }

  @Test
  void aDateAndHourIsNotTakenForEpochSecondsFarAhead() {
    Outcome outcome =
        Outcome.of(TestSpec.of("t TIMESTAMP"), "{\"t\":\"2099030914\"}", "{\"t\":2099130914}");

    assertThat(outcome.counts.rows()).isEqualTo(1);
    assertThat(outcome.deadLetters)
        .singleElement()
        .asString()
        .startsWith("AMBIGUOUS")
        .contains("2099030914", "yyyyMMddHH");
  }
}
