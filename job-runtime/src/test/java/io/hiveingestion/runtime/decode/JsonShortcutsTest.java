package io.hiveingestion.runtime.decode;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.hiveingestion.runtime.Outcome;
import io.hiveingestion.runtime.TestSpec;
import io.hiveingestion.runtime.decode.json.JsonDecoder;
import io.hiveingestion.runtime.row.Rejection;
import io.hiveingestion.runtime.row.Value;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Known keys and plain values are stepped over without Jackson, which must change no result. */
class JsonShortcutsTest {
  private static final ObjectMapper REFERENCE =
      new ObjectMapper()
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION);
  private static final List<String> WANTED = List.of("a", "quite_a_long_name");
  private static final List<String> SIMPLE =
      List.of(
          "0",
          "-0",
          "7",
          "-12.50",
          "123456789012345678",
          "1e5",
          "2.5E-3",
          "true",
          "false",
          "null",
          "\"\"",
          "\"plain, and long enough\"",
          "\"café 代号\"",
          "\"a\\\"b\\u00e9\"",
          "\"é\\\\\\/\\b\\f\\n\\r\\t \\u0000\\u007F\\u0800\\uFFFF代\"");
  private static final String DAMAGE = "\"\\{}[],: 0-.etfn\n";

  private final Random random = new Random(5);

  @Test
  void aDecoderThatHasLearnedAgreesWithJacksonOnSoundAndDamagedRecords()
      throws JsonProcessingException {
    List<SourceColumn> columns =
        TestSpec.of("a STRING", "quite_a_long_name STRING").plan().sourceColumns();
    JsonDecoder decoder = null;
    int refused = 0;
    for (int i = 0; i < 60_000; i++) {
      // What a decoder learns, damage soon makes it give up.
      decoder = i % 20 == 0 ? new JsonDecoder(columns, ZoneOffset.UTC) : decoder;
      String record = damage(object(List.of(", ", ",", ",\n  ").get(i / 20 % 3), 3));
      JsonNode expected;
      try {
        expected = REFERENCE.readTree(record);
      } catch (JsonProcessingException e) {
        if (!e.getOriginalMessage().startsWith("Duplicate")) {
          assertThat(read(decoder, record)).as(record).isNull();
          refused++;
        }
        continue;
      }
      if (WANTED.stream().allMatch(expected::has)) {
        Value row = read(decoder, record);
        assertThat(row).as(record).isNotNull();
        for (int column = 0; column < WANTED.size(); column++) {
          assertSame(row.child(column), expected.get(WANTED.get(column)), record);
        }
      }
    }
    assertThat(refused).isBetween(10_000, 30_000);
  }

  @Test
  void everyCharacterReadsTheSameWhenEscaped() {
    JsonDecoder decoder =
        new JsonDecoder(TestSpec.of("a STRING").plan().sourceColumns(), ZoneOffset.UTC);
    for (int character = 0;
        character <= Character.MAX_CODE_POINT;
        character += 1 + character / 500) {
      String text = Character.toString(character);
      Value row =
          read(
              decoder,
              text.chars().mapToObj("\\u%04x"::formatted).collect(joining("", "{\"a\":\"", "\"}")));

      assertThat(row == null ? null : row.child(0).text())
          .isEqualTo(Character.getType(character) == Character.SURROGATE ? null : text);
    }
  }

  @Test
  void anErrorNamesItsLineAfterKnownKeys() {
    String record = "{\n  \"a\": 1,\n  \"b\": 2,\n  \"c\": %s\n}";

    assertThat(
            Outcome.of(TestSpec.of("a INT"), record.formatted("3"), record.formatted("?"))
                .deadLetters)
        .isEqualTo(Outcome.of(TestSpec.of("a INT"), record.formatted("?")).deadLetters)
        .singleElement()
        .asString()
        .contains("line 4,");
  }

  @Test
  void aLimitIsNamedWithItsCure() {
    assertThat(Outcome.of(TestSpec.of("a STRING"), "{\"a\":" + "[".repeat(101)).deadLetters)
        .singleElement()
        .asString()
        .contains("nested more than 100 deep. Send it flatter");
  }

  @Test
  void aSkippedValueIsHeldToTheLimitOnNesting() {
    Outcome outcome =
        Outcome.of(
            TestSpec.of("a INT"),
            Stream.of(1, 99, 100)
                .map(
                    depth -> "{\"a\":1,\"b\":%s%s}".formatted("[".repeat(depth), "]".repeat(depth)))
                .toArray(String[]::new));

    assertThat(outcome.counts.rows()).isEqualTo(2);
    assertThat(outcome.deadLetters).singleElement().asString().startsWith("TOO_LARGE");
  }

  /** The record lies amid other bytes, as it does in a fetch. */
  private static Value read(JsonDecoder decoder, String record) {
    byte[] fetch = ("1" + record + "1\"}]},\"a\":1234567}").getBytes(UTF_8);
    Value rows = new Value();
    rows.setChildren(0);
    try {
      decoder.decode(fetch, 1, record.getBytes(UTF_8).length, rows);
      return rows.child(0);
    } catch (Rejection rejection) {
      return null;
    }
  }

  private static void assertSame(Value found, JsonNode expected, String record)
      throws JsonProcessingException {
    assertThat(found.isNull()).as(record).isEqualTo(expected.isNull());
    if (expected.isTextual()) {
      assertThat(found.text()).as(record).isEqualTo(expected.asText());
    } else if (!expected.isNull()) {
      assertThat(REFERENCE.readTree(found.text())).as(record).isEqualTo(expected);
    }
  }

  private String object(String comma, int levels) {
    List<String> keys =
        new ArrayList<>(
            List.of("skipped", "a", "same1", "same2", "x", "same3", "quite_a_long_name"));
    if (random.nextInt(10) == 0) {
      Collections.shuffle(keys, random);
    }
    return keys.stream()
        .map(key ->
            "\""
                + key
                + (comma.length() == 1 ? "\":" : "\": ")
                + (key.startsWith("same") ? "12" : value(comma, levels - 1)))
        .collect(joining(comma, "{", "}"));
  }

  private String value(String comma, int levels) {
    return switch (levels == 0 ? 2 : random.nextInt(8)) {
      case 0 -> object(comma, levels);
      case 1 ->
          Stream.generate(() -> value(comma, levels - 1))
              .limit(random.nextInt(3))
              .collect(joining(comma, "[", "]"));
      default -> SIMPLE.get(random.nextInt(SIMPLE.size()));
    };
  }

  private String damage(String record) {
    int at = 1 + random.nextInt(record.length() - 1);
    char other = DAMAGE.charAt(random.nextInt(DAMAGE.length()));
    return switch (random.nextInt(8)) {
      case 0 -> record.substring(0, at);
      case 1 -> record.substring(0, at) + record.substring(at + 1);
      case 2 -> record.substring(0, at) + other + record.substring(at);
      case 3 -> record.substring(0, at) + other + record.substring(at + 1);
      default -> record;
    };
  }
}
