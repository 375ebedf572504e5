package io.hiveingestion.runtime.transform;

import static java.util.Objects.requireNonNullElse;

import io.hiveingestion.runtime.decode.SourceColumn;
import io.hiveingestion.runtime.plan.Plan;
import io.hiveingestion.runtime.row.Rejection;
import io.hiveingestion.runtime.row.Value;
import io.hiveingestion.runtime.row.WallClock;
import org.jspecify.annotations.Nullable;

/** Finds a row's event time, and holds the last one found. */
final class EventTime {
  long epochMillis;
  long wallMillis;

  private final WallClock wallClock;
  private final @Nullable SourceColumn column;
  private final int index;

  EventTime(Plan plan) {
    wallClock = new WallClock(plan.spec().zone());
    index = requireNonNullElse(plan.eventTimeColumn(), -1);
    column = index < 0 ? null : plan.sourceColumns().get(index);
  }

  void read(Value row, long kafkaTimestamp) {
    if (column == null) {
      if (!WallClock.isKafkaTime(kafkaTimestamp)) {
        throw new Rejection(
            Rejection.Code.BAD_EVENT_TIME,
            "The record's Kafka timestamp, %d, is not a time. Set spec.source.eventTime.column."
                .formatted(kafkaTimestamp));
      }
      fromEpoch(kafkaTimestamp);
      return;
    }
    Value time = row.child(index);
    try {
      if (time.isNull()) {
        throw new Rejection(
            Rejection.Code.BAD_EVENT_TIME,
            "has no value, and it is the event time. Send one, or set spec.source.eventTime.column to a column with 'metadata: timestamp' to use Kafka's.");
      }
      switch (column.type().getTypeRoot()) {
        case TIMESTAMP_WITH_LOCAL_TIME_ZONE -> fromEpoch(time.number());
        case DATE -> {
          // By way of noon, since some zones skip midnight.
          wallMillis = time.number() * WallClock.DAY_MILLIS;
          epochMillis =
              wallClock.toEpoch(wallMillis + WallClock.DAY_MILLIS / 2) - WallClock.DAY_MILLIS / 2;
        }
        default -> {
          wallMillis = time.number();
          epochMillis = wallClock.toEpoch(wallMillis);
        }
      }
    } catch (Rejection rejection) {
      throw rejection.in(column.name());
    }
  }

  private void fromEpoch(long millis) {
    epochMillis = millis;
    wallMillis = wallClock.fromEpoch(millis);
  }
}
