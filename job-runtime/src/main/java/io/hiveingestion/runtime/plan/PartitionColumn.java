package io.hiveingestion.runtime.plan;

import static java.util.Objects.requireNonNull;

import io.hiveingestion.runtime.hive.TableShape;
import java.io.Serializable;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** One level of the table's folders. */
public sealed interface PartitionColumn extends Serializable {
  TableShape.Key key();

  default String name() {
    return key().column().name();
  }

  /** Formats the event time, and is the same all through each stretch of {@code stepMillis}. */
  record ByTime(TableShape.Key key, long stepMillis) implements PartitionColumn {
    public String format(LocalDateTime time) {
      return DateTimeFormatter.ofPattern(requireNonNull(key.timeFormat()), Locale.ROOT)
          .format(time);
    }
  }

  record ByValue(TableShape.Key key, int outputColumn) implements PartitionColumn {}
}
