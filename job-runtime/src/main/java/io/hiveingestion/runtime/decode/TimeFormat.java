package io.hiveingestion.runtime.decode;

import io.hiveingestion.runtime.row.Names;
import java.time.DateTimeException;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.stream.Stream;

/** A column's {@code timeFormat}. */
public sealed interface TimeFormat {
  /** A number of units since 1970, where a second is ten to the power of {@code digits} units. */
  record Epoch(int digits) implements TimeFormat {}

  record Formatted(String pattern, DateTimeFormatter formatter) implements TimeFormat {}

  static TimeFormat parse(String text) {
    return switch (Names.loose(text)) {
      case "epochseconds" -> new Epoch(0);
      case "epochmillis" -> new Epoch(3);
      case "epochmicros" -> new Epoch(6);
      case "epochnanos" -> new Epoch(9);
      default -> formatted(text);
    };
  }

  private static TimeFormat formatted(String pattern) {
    String why;
    try {
      DateTimeFormatter formatter =
          new DateTimeFormatterBuilder()
              .parseCaseInsensitive()
              .appendPattern(pattern)
              .parseDefaulting(ChronoField.ERA, 1)
              .toFormatter(Locale.US)
              .withResolverStyle(ResolverStyle.STRICT);
      TemporalAccessor sample =
          formatter.parse(formatter.format(ZonedDateTime.parse("2025-03-09T14:05:06Z[UTC]")));
      boolean partOfTime =
          sample.query(TemporalQueries.localTime()) == null
              && Stream.of(ChronoField.values())
                  .anyMatch(field -> field.isTimeBased() && sample.isSupported(field));
      if (sample.query(TemporalQueries.localDate()) != null && !partOfTime) {
        return new Formatted(pattern, formatter);
      }
      why =
          "It does not give a whole date and time: mind that MM is the month, mm the minute, dd the day and HH the hour";
    } catch (IllegalArgumentException | DateTimeException e) {
      why = String.valueOf(e.getMessage());
    }
    throw new IllegalArgumentException(
        "'%s' is not a time format. %s. Use a pattern such as dd/MM/yyyy HH:mm:ss, or epochSeconds, epochMillis, epochMicros or epochNanos."
            .formatted(pattern, why));
  }
}
