package io.hiveingestion.runtime.decode.change;

import com.fasterxml.jackson.core.JsonToken;
import io.hiveingestion.runtime.decode.TextConverter;
import io.hiveingestion.runtime.decode.TimeFormat;
import io.hiveingestion.runtime.decode.json.EitherReader;
import io.hiveingestion.runtime.decode.json.JsonReader;
import io.hiveingestion.runtime.row.Rejection;
import io.hiveingestion.runtime.row.WallClock;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import org.apache.flink.table.types.logical.BigIntType;
import org.apache.flink.table.types.logical.IntType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.TimestampType;
import org.jspecify.annotations.Nullable;

/**
 * Reads the dates and times that Debezium sends for columns without a zone. They are counted as if
 * in UTC, but they are wall-clock values, so no zone shifts them. A numeric column takes the count.
 */
final class ConnectTimes {
  /** The years 1 to 9999 are fewer days from 1970 than eight characters can hold. */
  private static final int LONGEST_DAYS = 7;

  private static final int DIGITS_OF_SECONDS = 10;

  private final LogicalType type;
  private final TextConverter column;
  private final JsonReader plain;

  ConnectTimes(LogicalType type, TextConverter column, JsonReader plain) {
    this.type = type;
    this.column = column;
    this.plain = plain;
  }

  JsonReader date() {
    return ifNumber(days());
  }

  JsonReader timestamp(String epochFormat) {
    return ifNumber(wallTime(epochFormat));
  }

  /** MySQL's TIME is a span, which may be negative or longer than a day. A STRING holds those. */
  JsonReader time(ChronoUnit unit) {
    TextConverter count = TextConverter.to(new BigIntType(), null, ZoneOffset.UTC);
    return ifNumber((text, offset, length, into) -> {
      count.convert(text, offset, length, into);
      Duration span = Duration.of(into.number(), unit).abs();
      String withinHour =
          DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.MIDNIGHT.plus(span)).substring(2);
      String hours =
          (into.number() < 0 ? "-" : "") + (span.toHours() < 10 ? "0" : "") + span.toHours();
      column.convert(hours + withinHour, into);
    });
  }

  /** Text that ends in a Z, although the database's column has no zone. */
  JsonReader iso() {
    return type.is(LogicalTypeFamily.DATETIME)
        ? JsonReader.of((text, offset, length, into) -> {
          boolean zulu = length > 1 && text[offset + length - 1] == 'Z';
          column.convert(text, offset, zulu ? length - 1 : length, into);
        })
        : plain;
  }

  /** With no schema, a number in a DATE or a TIMESTAMP is taken for one that Debezium made. */
  JsonReader unknown(@Nullable String timeFormat) {
    boolean date = type.is(LogicalTypeRoot.DATE);
    if (!date && !type.is(LogicalTypeRoot.TIMESTAMP_WITHOUT_TIME_ZONE)) {
      return plain;
    }
    if (timeFormat != null) {
      // Debezium never counts seconds, so those are an application's own instants.
      return TimeFormat.parse(timeFormat) instanceof TimeFormat.Epoch epoch && epoch.digits() > 0
          ? timestamp(timeFormat)
          : plain;
    }
    TextConverter days = days();
    TextConverter wallTime = wallTime(null);
    return ifNumber((text, offset, length, into) -> {
      if (date && length <= LONGEST_DAYS) {
        days.convert(text, offset, length, into);
      } else if (length > DIGITS_OF_SECONDS) {
        wallTime.convert(text, offset, length, into);
      } else {
        throw Rejection.of(
            Rejection.Code.AMBIGUOUS,
            text,
            offset,
            length,
            "could be more than one time. Send the schema, or set the column's timeFormat, such as epochSeconds or epochMillis.");
      }
    });
  }

  private TextConverter days() {
    TextConverter count = TextConverter.to(new IntType(), null, ZoneOffset.UTC);
    boolean date = type.is(LogicalTypeRoot.DATE);
    return (text, offset, length, into) -> {
      count.convert(text, offset, length, into);
      if (!date || !WallClock.inRange(into.number() * WallClock.DAY_MILLIS)) {
        column.convert(LocalDate.ofEpochDay(into.number()).toString(), into);
      }
    };
  }

  private TextConverter wallTime(@Nullable String epochFormat) {
    TextConverter unshifted = TextConverter.to(new TimestampType(9), epochFormat, ZoneOffset.UTC);
    if (type.is(LogicalTypeRoot.TIMESTAMP_WITHOUT_TIME_ZONE)) {
      return unshifted;
    }
    return (text, offset, length, into) -> {
      unshifted.convert(text, offset, length, into);
      LocalDateTime time = WallClock.dateTime(into.number()).plusNanos(into.nanos());
      column.convert(DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time).replace('T', ' '), into);
    };
  }

  private JsonReader ifNumber(TextConverter converter) {
    JsonReader numbers = type.is(LogicalTypeFamily.NUMERIC) ? plain : JsonReader.of(converter);
    return new EitherReader(JsonToken::isNumeric, numbers, plain);
  }
}
