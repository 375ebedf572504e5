package io.hiveingestion.runtime.row;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.List;

/**
 * Converts between epoch and wall-clock milliseconds in a zone. It remembers the stretch between
 * two changes of offset, so it is quick, and is for one thread.
 */
public final class WallClock {
  public static final long DAY_MILLIS = 86_400_000;

  private final ZoneId zone;
  private final ZoneRules rules;
  private long from;
  private long until;
  private long offset;

  public WallClock(ZoneId zone) {
    this.zone = zone;
    this.rules = zone.getRules();
  }

  public long fromEpoch(long epochMillis) {
    if (epochMillis < from || epochMillis >= until) {
      moveTo(epochMillis);
    }
    return epochMillis + offset;
  }

  /** A time that came twice is taken as the first. One that the clocks skipped is refused. */
  public long toEpoch(long wallMillis) {
    long guess = wallMillis - offset;
    if (guess >= from + DAY_MILLIS && guess < until - DAY_MILLIS) {
      return guess;
    }
    LocalDateTime time = dateTime(wallMillis);
    List<ZoneOffset> offsets = rules.getValidOffsets(time);
    if (offsets.isEmpty()) {
      throw SkippedTimes.neverWas(wallMillis, zone);
    }
    long epochMillis = time.toInstant(offsets.getFirst()).toEpochMilli();
    fromEpoch(epochMillis);
    return epochMillis;
  }

  public static LocalDateTime dateTime(long wallMillis) {
    return LocalDateTime.ofInstant(Instant.ofEpochMilli(wallMillis), ZoneOffset.UTC);
  }

  /** Whether a Kafka record has a timestamp, and one that SQL engines hold. */
  public static boolean isKafkaTime(long timestamp) {
    return timestamp >= 0 && inRange(timestamp);
  }

  /** Whether the time lies in the years 1 to 9999, which is what SQL engines hold. */
  public static boolean inRange(long millis) {
    return millis >= -62_135_596_800_000L && millis < 253_402_300_800_000L;
  }

  private void moveTo(long epochMillis) {
    Instant instant = Instant.ofEpochMilli(epochMillis);
    ZoneOffsetTransition previous = rules.previousTransition(instant.plusMillis(1));
    ZoneOffsetTransition next = rules.nextTransition(instant);
    from = previous == null ? Long.MIN_VALUE : previous.getInstant().toEpochMilli();
    until = next == null ? Long.MAX_VALUE : next.getInstant().toEpochMilli();
    offset = rules.getOffset(instant).getTotalSeconds() * 1000L;
  }
}
