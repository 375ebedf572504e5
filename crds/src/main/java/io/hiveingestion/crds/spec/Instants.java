package io.hiveingestion.crds.spec;

import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** Reads a moment that a user typed: an ISO date, alone or with a time and perhaps an offset. */
public final class Instants {
  private Instants() {}

  /** One without an offset is in the given zone. Throws DateTimeException. */
  public static Instant parse(String text, ZoneId zone) {
    String iso = text.strip().toUpperCase(Locale.ROOT).replace(' ', 'T');
    return Instant.from(
        DateTimeFormatter.ISO_DATE_TIME
            .withZone(zone)
            .parse(iso.contains("T") ? iso : iso + "T00:00"));
  }
}
