package io.hiveingestion.runtime.fuzz;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import io.hiveingestion.runtime.row.Value;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Holds each column of a row to what a reference read, converted by the JDK alone. */
final class ColumnCheck {
  static final ZoneId ZONE = ZoneId.of("Europe/Berlin");

  /** Stands for a value that a reference cannot give. */
  static final JsonElement UNKNOWN = new JsonObject();

  private static final Pattern TIME =
      Pattern.compile(
          "(?i)(\\d{4})[-/](\\d\\d?)[-/](\\d\\d?)(?:[T ](\\d\\d?):(\\d\\d)(?::(\\d\\d)(?:[.,](\\d+))?)?)? ?(Z|UTC|[-+][\\d:]+)?");

  private ColumnCheck() {}

  static void row(Value row, JsonObject wanted) {
    typed(
        row.child(0),
        References.field(wanted, "id"),
        (value, id) -> assertThat(value.number()).isEqualTo(number(id).longValueExact()));
    text(row.child(1), References.field(wanted, "text"));
    typed(
        row.child(2),
        References.field(wanted, "price"),
        (value, price) ->
            assertThat(BigDecimal.valueOf(value.number(), 2)).isEqualByComparingTo(number(price)));
    typed(row.child(3), References.field(wanted, "ts"), ColumnCheck::time);
    typed(row.child(4), References.field(wanted, "tags"), ColumnCheck::tags);
    typed(row.child(5), References.field(wanted, "geo"), ColumnCheck::geo);
  }

  /** Blank text is NULL in any column but a STRING. */
  @SuppressWarnings("ReferenceEquality")
  private static void typed(Value value, JsonElement wanted, BiConsumer<Value, JsonElement> check) {
    if (wanted != UNKNOWN) {
      boolean none = wanted.isJsonNull() || (isString(wanted) && wanted.getAsString().isBlank());
      assertThat(value.isNull()).as("NULL for %s", wanted).isEqualTo(none);
      if (!none) {
        check.accept(value, wanted);
      }
    }
  }

  @SuppressWarnings("ReferenceEquality")
  private static void text(Value value, JsonElement wanted) {
    if (wanted != UNKNOWN) {
      assertThat(
              value.isNull()
                  ? References.json("null")
                  : isString(wanted)
                      ? new JsonPrimitive(value.text())
                      : References.json(value.text()))
          .isEqualTo(wanted);
    }
  }

  private static void time(Value value, JsonElement wanted) {
    assertThat(
            LocalDateTime.ofInstant(Instant.ofEpochMilli(value.number()), ZoneOffset.UTC)
                .plusNanos(value.nanos()))
        .isEqualTo(wallTime(wanted));
  }

  private static LocalDateTime wallTime(JsonElement wanted) {
    Matcher time = TIME.matcher(wanted.getAsString().strip());
    if (!time.matches()) {
      BigDecimal count = number(wanted);
      BigDecimal seconds = count.movePointLeft(count.precision() - count.scale() - 10);
      return LocalDateTime.ofInstant(
          Instant.ofEpochSecond(
              seconds.longValue(), seconds.remainder(BigDecimal.ONE).movePointRight(9).longValue()),
          ZONE);
    }
    int[] parts =
        IntStream.rangeClosed(1, 6)
            .map(group -> Integer.parseInt(requireNonNullElse(time.group(group), "0")))
            .toArray();
    int nanos =
        new BigDecimal("0." + requireNonNullElse(time.group(7), "0")).movePointRight(9).intValue();
    LocalDateTime written =
        LocalDateTime.of(parts[0], parts[1], parts[2], parts[3], parts[4], parts[5], nanos);
    return time.group(8) == null
        ? written
        : written
            .atZone(ZoneId.of(time.group(8).toUpperCase(Locale.ROOT)))
            .withZoneSameInstant(ZONE)
            .toLocalDateTime();
  }

  private static void tags(Value value, JsonElement wanted) {
    JsonArray tags = nested(wanted).getAsJsonArray();
    assertThat(value.size()).isEqualTo(tags.size());
    IntStream.range(0, tags.size()).forEach(i -> text(value.child(i), tags.get(i)));
  }

  private static void geo(Value value, JsonElement wanted) {
    JsonObject geo = nested(wanted).getAsJsonObject();
    typed(
        value.child(0),
        References.field(geo, "lat"),
        (real, lat) ->
            assertThat(Double.valueOf(real.real())).isEqualTo(Double.valueOf(lat.getAsString())));
    typed(value.child(1), References.field(geo, "by"), ColumnCheck::flags);
  }

  private static void flags(Value map, JsonElement wanted) {
    JsonObject flags = nested(wanted).getAsJsonObject();
    Map<String, Value> found = new HashMap<>();
    for (int i = 0; i < map.size(); i += 2) {
      found.put(map.child(i).text(), map.child(i + 1));
    }
    assertThat(found.keySet()).isEqualTo(flags.keySet());
    found.forEach((key, value) ->
        typed(
            value,
            flags.get(key),
            (flag, text) ->
                assertThat(flag.number() == 1)
                    .isEqualTo(text.getAsString().strip().matches("(?i)true|t|yes|y|1"))));
  }

  private static JsonElement nested(JsonElement value) {
    return isString(value) ? References.json(value.getAsString()) : value;
  }

  private static BigDecimal number(JsonElement value) {
    return new BigDecimal(value.getAsString().strip());
  }

  private static boolean isString(JsonElement value) {
    return value instanceof JsonPrimitive primitive && primitive.isString();
  }
}
