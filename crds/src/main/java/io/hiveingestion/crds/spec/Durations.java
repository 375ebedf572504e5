package io.hiveingestion.crds.spec;

import java.text.ParseException;
import java.time.Duration;
import java.util.Locale;
import java.util.regex.Pattern;

/** Reads lengths of time such as {@code 90s}, {@code 1m30s} and {@code 1 min}. */
public final class Durations {
  private static final Pattern AMOUNTS = Pattern.compile("(\\d{1,9} ?[a-z]+ ?){1,5}");

  private Durations() {}

  public static Duration parse(String text) {
    String plain = text.strip().toLowerCase(Locale.ROOT);
    try {
      // The library skips what it does not understand, and would read 1.5h as 5h.
      if (AMOUNTS.matcher(plain).matches()) {
        return io.fabric8.kubernetes.api.model.Duration.parse(plain).getDuration();
      }
      throw new ParseException(plain, 0);
    } catch (ParseException e) {
      throw new IllegalArgumentException(
          "'%s' is not a length of time. Use whole numbers with units, such as 10s, 1m30s or 2h."
              .formatted(text),
          e);
    }
  }
}
