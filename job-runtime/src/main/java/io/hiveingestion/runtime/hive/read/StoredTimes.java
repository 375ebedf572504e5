package io.hiveingestion.runtime.hive.read;

import io.hiveingestion.runtime.row.Value;
import io.hiveingestion.runtime.row.WallClock;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/**
 * Gives a file's times as its writer's clock showed them. Hive shifts them to UTC in Parquet and
 * Avro, and notes the zone in the file. With no such note they are taken as stored.
 */
final class StoredTimes {
  static final String ZONE_KEY = "writer.time.zone";

  private final WallClock clock;

  StoredTimes(@Nullable String writerZone) {
    clock =
        new WallClock(
            writerZone == null ? ZoneOffset.UTC : ZoneId.of(writerZone, ZoneId.SHORT_IDS));
  }

  /** From a count of units since 1970, of which so many make a millisecond. */
  void set(long count, long perMilli, Value into) {
    setMillis(
        Math.floorDiv(count, perMilli),
        (int) (Math.floorMod(count, perMilli) * (1_000_000 / perMilli)),
        into);
  }

  void setMillis(long millis, int nanos, Value into) {
    into.setTimestamp(clock.fromEpoch(millis), nanos);
  }
}
