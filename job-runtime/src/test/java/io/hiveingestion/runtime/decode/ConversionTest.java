package io.hiveingestion.runtime.decode;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hiveingestion.runtime.Outcome;
import io.hiveingestion.runtime.TestSpec;
import io.hiveingestion.runtime.row.Rejection;
import io.hiveingestion.runtime.row.Value;
import io.hiveingestion.runtime.row.WallClock;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Random;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.TimestampType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConversionTest {
  @Test
  void anEpochWithAnExponentIsItsDigits() {
    assertThat(
            Outcome.of(
                    TestSpec.of("t TIMESTAMP").with("timeZone", "UTC"),
                    "{\"t\":1.7415255065E12}",
                    "{\"t\":\"1.7415255065e+09\"}",
                    "{\"t\":1741525506.5}")
                .rows())
        .hasSize(3)
        .containsOnly("2025-03-09 13:05:06.5");
  }

  @ParameterizedTest(name = "{1} into {0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          INT            | "12"                    | 12
          INT            | 12.0                    | 12
          INT            | " +12 "                 | 12
          INT            | 1.2e1                   | 12
          INT            | ""                      | NULL
          INT            | -2147483648             | -2147483648
          TINYINT        | -128                    | -128
          SMALLINT       | 32767                   | 32767
          BIGINT         | 9007199254740993        | 9007199254740993
          BIGINT         | -9223372036854775808    | -9223372036854775808
          DECIMAL(22,18) | 4321.123456789012345678 | 4321.123456789012345678
          DECIMAL(38,0)  | -1e37                   | -10000000000000000000000000000000000000
          DECIMAL(5,2)   | -999.990                | -999.99
          DECIMAL(3,2)   | 0                       | 0.00
          DOUBLE         | 1e-3                    | 0.001
          DOUBLE         | "-Infinity"             | -inf
          DOUBLE         | "NaN"                   | nan
          FLOAT          | 0.1                     | 0.1
          BOOLEAN        | true                    | true
          BOOLEAN        | 1                       | true
          BOOLEAN        | "FALSE"                 | false
          STRING         | 1.50                    | 1.50
          STRING         | {"a": [1, null]}        | {"a": [1, null]}
          STRING         | "\\u00e9\\"\\ud83d\\ude00"  | é"😀
          VARCHAR(2)     | "代号"                  | 代号
          binary         | "/wBB"                  | \\xFF\\x00A
          DATE           | "2024/2/29"             | 2024-02-29
          DATE           | "1969-12-31T00:00:00Z"  | 1969-12-31
          TIMESTAMP(3)   | "2025-03-09 14:05:06.789012"     | 2025-03-09 14:05:06.789012
          TIMESTAMP(3)   | "2025-03-09T14:05"               | 2025-03-09 14:05:00
          TIMESTAMP(3)   | "2025-03-09"                     | 2025-03-09 00:00:00
          TIMESTAMP(3)   | "1900-01-01 00:00:00.5"          | 1900-01-01 00:00:00.5
          TIMESTAMP(3)   | "2025-03-09T14:05:06Z"           | 2025-03-09 22:05:06
          TIMESTAMP(3)   | "2025-03-09T14:05:06-0330"       | 2025-03-10 01:35:06
          TIMESTAMP(3)   | 1741529106                       | 2025-03-09 22:05:06
          TIMESTAMP(3)   | 1741529106.25                    | 2025-03-09 22:05:06.25
          TIMESTAMP(3)   | "1741529106789"                  | 2025-03-09 22:05:06.789
          TIMESTAMP(6)   | 1741529106789012                 | 2025-03-09 22:05:06.789012
          TIMESTAMP_LTZ  | "2025-03-09T14:05:06Z"           | 2025-03-09 22:05:06
          TIMESTAMP_LTZ  | "2025-03-09 14:05:06"            | 2025-03-09 14:05:06
          ARRAY<INT>     | "[1, null]"                      | [1, NULL]
          MAP<INT,DATE>  | {"1": "2025-03-09", "2": null}   | {1=2025-03-09, 2=NULL}
          """)
  void keepsTheValue(String type, String json, String expected) {
    Outcome outcome = convert("v " + type, json);

    assertThat(outcome.deadLetters).isEmpty();
    assertThat(outcome.rows()).containsExactly(expected);
  }

  @ParameterizedTest(name = "{1} into {0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          INT          | 1.9                   | would be rounded as INT
          INT          | 2147483648            | is out of range for INT
          INT          | 1e999999999           | is out of range for INT
          INT          | 1e-999999999          | would be rounded
          INT          | "1,234"               | is not a number
          INT          | true                  | is not a number
          INT          | [1]                   | is not a number
          BIGINT       | 9223372036854775808   | is out of range for BIGINT
          DECIMAL(5,2) | 1.005                 | would be rounded as DECIMAL(5, 2)
          DECIMAL(5,2) | 1000                  | is out of range for DECIMAL(5, 2)
          DOUBLE       | 1e999                 | is out of range
          FLOAT        | 1e-99                 | is out of range
          DOUBLE       | "5d"                  | is not a number
          BOOLEAN      | 2                     | is not a BOOLEAN
          VARCHAR(2)   | "abc"                 | is too long
          STRING       | "\\ud83d"              | surrogate
          BYTES        | "not base64"          | is not base64
          DATE         | "2025-02-30"          | is not a time
          DATE         | "2025-03-09 10:00:00" | has a time of day
          TIMESTAMP    | "0000-00-00 00:00:00" | is not a time
          TIMESTAMP    | "2025-03-09 24:00:00" | is not a time
          TIMESTAMP    | "2025-03-09 14:05:06.1234567891" | is finer than a nanosecond
          TIMESTAMP    | "03/04/2025"          | timeFormat
          TIMESTAMP    | 20250309              | could be more than one time
          TIMESTAMP    | "0001741529106"       | could be more than one time
          TIMESTAMP    | 0                     | could be more than one time
          ROW<a INT>   | 5                     | is not a JSON object
          ARRAY<INT>   | {"a": 1}              | is not a JSON array
          MAP<INT,INT> | {"1": 1, "01": 2}     | there twice
          """)
  void refusesWhatWouldChange(String type, String json, String cause) {
    Outcome outcome = convert("v " + type, json);

    assertThat(outcome.rows()).isEmpty();
    assertThat(outcome.deadLetters)
        .singleElement()
        .asString()
        .containsPattern("^[A-Z_]+ v\\b")
        .contains(cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          dd/MM/yyyy HH:mm           | "03/04/2025 10:20"            | 2025-04-03 10:20:00
          yyyyMMdd                   | 20250309                      | 2025-03-09 00:00:00
          dd/MMM/yyyy:HH:mm:ss Z     | "09/mar/2025:14:05:06 +0100"  | 2025-03-09 21:05:06
          epochSeconds               | 0                             | 1970-01-01 08:00:00
          epochMillis                | -1                            | 1970-01-01 07:59:59.999
          epochMicros                | -1                            | 1970-01-01 07:59:59.999999
          """)
  void followsTheTimeFormat(String format, String json, String expected) {
    assertThat(convert("{name: v, type: TIMESTAMP, timeFormat: '" + format + "'}", json).rows())
        .containsExactly(expected);
  }

  @Test
  void millisecondsReadAsSecondsAreRefused() {
    assertThat(
            convert("{name: v, type: TIMESTAMP, timeFormat: epochSeconds}", "1741529106789")
                .deadLetters)
        .singleElement()
        .asString()
        .contains("outside the years");
  }

  @Test
  void numbersAgreeWithBigDecimal() {
    Random random = new Random(7);
    for (int round = 0; round < 20_000; round++) {
      int precision = 1 + random.nextInt(38);
      int scale = random.nextInt(precision + 1);
      BigDecimal number =
          new BigDecimal(new BigInteger(1 + random.nextInt(130), random), random.nextInt(scale + 2))
              .multiply(BigDecimal.valueOf(random.nextInt(3) - 1L));
      byte[] text =
          (random.nextBoolean() ? number.toPlainString() : number.toString()).getBytes(UTF_8);
      TextConverter converter =
          TextConverter.to(new DecimalType(precision, scale), null, ZoneOffset.UTC);
      Value value = new Value();
      BigDecimal rounded = number.setScale(scale, RoundingMode.DOWN);
      if (rounded.compareTo(number) == 0 && rounded.precision() <= precision) {
        converter.convert(text, 0, text.length, value);
        assertThat(value.unscaled()).isEqualTo(rounded.unscaledValue());
      } else {
        assertThatThrownBy(() -> converter.convert(text, 0, text.length, value))
            .isInstanceOf(Rejection.class);
      }
    }
  }

  @Test
  void timesAgreeWithJavaTimeAcrossChangesOfOffset() {
    Random random = new Random(7);
    ZoneId zone = ZoneId.of("Australia/Lord_Howe");
    TextConverter converter = TextConverter.to(new TimestampType(9), null, zone);
    WallClock wallClock = new WallClock(zone);
    Instant instant = Instant.parse("1960-01-01T00:00:00Z");
    for (int round = 0; round < 50_000; round++) {
      instant =
          instant
              .plusSeconds(random.nextInt(200_000) - 50_000L)
              .plusNanos(random.nextInt(1_000_000_000));
      byte[] text =
          instant
              .atOffset(ZoneOffset.ofTotalSeconds(900 * (random.nextInt(97) - 48)))
              .toString()
              .getBytes(UTF_8);
      Value value = new Value();
      converter.convert(text, 0, text.length, value);

      LocalDateTime local = LocalDateTime.ofInstant(instant, zone);
      assertThat(WallClock.dateTime(value.number()).plusNanos(value.nanos())).isEqualTo(local);
      assertThat(wallClock.toEpoch(value.number()))
          .isEqualTo(local.atZone(zone).toInstant().toEpochMilli());
    }
  }

  private static Outcome convert(String column, String json) {
    return Outcome.of(
        TestSpec.of(column).with("timeZone", "Asia/Shanghai"), "{\"v\":" + json + "}");
  }
}
