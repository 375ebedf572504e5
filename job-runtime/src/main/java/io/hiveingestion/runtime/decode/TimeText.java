package io.hiveingestion.runtime.decode;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hiveingestion.runtime.row.WallClock;
import io.hiveingestion.runtime.row.Words;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.util.regex.Pattern;

/**
 * Reads the usual spellings of a time, year first, straight from bytes: {@code java.time} alone
 * would take more CPU than all the rest of a small record. It holds the last time that it read.
 */
final class TimeText {
  private static final int TO_THE_MINUTE = "2025-03-09 14:05".length();
  private static final long NONE = Long.MIN_VALUE;
  private static final int[] NANOS_PER_DIGIT = {
    0, 100_000_000, 10_000_000, 1_000_000, 100_000, 10_000, 1_000, 100, 10, 1
  };
  private static final Pattern ZONE_NAME =
      Pattern.compile("\\[[\\w/+-]{1,40}\\]| [A-Z]{2,4}T| UTC");

  /** As written: before any offset is applied. */
  long millis;

  int nanos;
  boolean hasOffset;
  long offsetMillis;

  private byte[] text = {};
  private int at;
  private int end;

  /**
   * The text of the last time up to its minute, as two words. The next most often starts so too.
   */
  private long lastDate;

  private long lastMinute;
  private long lastMinuteMillis = NONE;

  /** A date, alone or with a time of day and perhaps an offset. */
  boolean readDateTime(byte[] bytes, int offset, int length) {
    start(bytes, offset, length);
    if (length >= TO_THE_MINUTE
        && Words.at(bytes, offset) == lastDate
        && Words.at(bytes, offset + Long.BYTES) == lastMinute
        && lastMinuteMillis != NONE) {
      at = offset + TO_THE_MINUTE;
      millis = lastMinuteMillis;
    } else if (!date()) {
      return false;
    } else if (at == end) {
      return true;
    } else if (!(take(' ') || take('T') || take('t')) || !hourAndMinute()) {
      return false;
    } else if (at == offset + TO_THE_MINUTE) {
      lastDate = Words.at(bytes, offset);
      lastMinute = Words.at(bytes, offset + Long.BYTES);
      lastMinuteMillis = millis;
    }
    return second() && offset() && (at == end || zoneName());
  }

  boolean readTimeOfDay(byte[] bytes, int offset, int length) {
    start(bytes, offset, length);
    return hourAndMinute() && second() && at == end;
  }

  @SuppressWarnings("ReferenceEquality") // As in Value, an unchanged reference is not stored.
  private void start(byte[] bytes, int offset, int length) {
    if (text != bytes) {
      text = bytes;
    }
    at = offset;
    end = offset + length;
    millis = 0;
    nanos = 0;
    hasOffset = false;
  }

  private boolean date() {
    int year = digits(4, 4);
    if (year < 1 || !(take('-') || take('/') || take('.'))) {
      return false;
    }
    byte separator = text[at - 1];
    int month = digits(1, 2);
    int day = take(separator) ? digits(1, 2) : -1;
    if (month < 1 || month > 12 || day < 1 || day > Month.of(month).length(Year.isLeap(year))) {
      return false;
    }
    millis = LocalDate.of(year, month, day).toEpochDay() * WallClock.DAY_MILLIS;
    return true;
  }

  private boolean hourAndMinute() {
    int hour = digits(1, 2);
    int minute = take(':') ? digits(2, 2) : -1;
    millis += (hour * 60L + minute) * 60_000;
    return hour >= 0 && hour <= 23 && minute >= 0 && minute <= 59;
  }

  /** If there is one. */
  private boolean second() {
    if (!take(':')) {
      return true;
    }
    int second = digits(2, 2);
    millis += second * 1000L;
    return second >= 0 && second <= 59 && (!(take('.') || take(',')) || fraction());
  }

  private boolean fraction() {
    int first = at;
    int fraction = digits(1, 9);
    if (fraction < 0) {
      return false;
    }
    fraction *= NANOS_PER_DIGIT[at - first];
    millis += fraction / 1_000_000;
    nanos = fraction % 1_000_000;
    while (take('0')) {
      // Zeros beyond the nanosecond say nothing.
    }
    return true;
  }

  private boolean offset() {
    if (at == end) {
      return true;
    }
    hasOffset = true;
    offsetMillis = 0;
    take(' ');
    boolean negative = take('-');
    if (!negative && !take('+')) {
      return take('Z') || take('z') || (take('U') && take('T') && take('C'));
    }
    int hours = digits(2, 2);
    int minutes = take(':') || at < end ? digits(2, 2) : 0;
    offsetMillis = (negative ? -60_000L : 60_000L) * (hours * 60L + minutes);
    return hours >= 0 && hours <= 18 && minutes >= 0 && minutes <= 59;
  }

  /** Java and Go write the zone's name after the offset, which has said all. */
  private boolean zoneName() {
    return ZONE_NAME.matcher(new String(text, at, end - at, UTF_8)).matches();
  }

  private boolean take(int character) {
    if (at < end && text[at] == character) {
      at++;
      return true;
    }
    return false;
  }

  /** The number that the next digits make, or -1 if there are too few. */
  private int digits(int fewest, int most) {
    int first = at;
    int next = first;
    int limit = Math.min(end, first + most);
    int number = 0;
    for (; next < limit && text[next] >= '0' && text[next] <= '9'; next++) {
      number = number * 10 + text[next] - '0';
    }
    at = next;
    return next - first < fewest ? -1 : number;
  }
}
