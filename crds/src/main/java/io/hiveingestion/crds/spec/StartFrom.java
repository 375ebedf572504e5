package io.hiveingestion.crds.spec;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Locale;

/** Where a table that has no commit log begins to read. */
public sealed interface StartFrom {
  record Earliest() implements StartFrom {}

  record Latest() implements StartFrom {}

  record Time(Instant instant) implements StartFrom {}

  /** A time without an offset is in the given zone. */
  static StartFrom parse(String text, ZoneId zone) {
    String plain = text.strip().toUpperCase(Locale.ROOT);
    try {
      return switch (plain) {
        case "EARLIEST" -> new Earliest();
        case "LATEST" -> new Latest();
        default -> new Time(Instants.parse(text, zone));
      };
    } catch (DateTimeException e) {
      throw new IllegalArgumentException(
          "'%s' is not a place to start. Use earliest, latest, or a time such as 2025-03-09T14:00:00Z."
              .formatted(text),
          e);
    }
  }
}
