package io.hiveingestion.runtime.transform;

import io.hiveingestion.runtime.hive.PartitionValues;
import io.hiveingestion.runtime.plan.PartitionColumn;
import io.hiveingestion.runtime.row.Value;
import io.hiveingestion.runtime.row.WallClock;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.types.logical.LogicalType;

/** Finds a row's partition. It formats a time or a value only when it first meets it. */
final class Partitioner {
  private static final int MOST_REMEMBERED = 20_000;

  /** A partition, and whether Hive will read one of the row's values there as NULL. */
  record Target(PartitionValues partition, boolean nullsAValue) {
    static final Target UNPARTITIONED = new Target(new PartitionValues(List.of()), false);
  }

  private final List<PartitionColumn> columns;
  private final PartitionColumn.ByValue[] byValue;
  private final long stepMillis;
  private final Map<ByteBuffer, Target> known = new HashMap<>();
  private final ByteBuffer key;
  private long lastStep = Long.MIN_VALUE;
  private Target last = Target.UNPARTITIONED;

  Partitioner(List<PartitionColumn> columns) {
    this.columns = columns;
    byValue =
        columns.stream()
            .filter(PartitionColumn.ByValue.class::isInstance)
            .toArray(PartitionColumn.ByValue[]::new);
    stepMillis =
        columns.stream()
            .mapToLong(column ->
                column instanceof PartitionColumn.ByTime time ? time.stepMillis() : Long.MAX_VALUE)
            .min()
            .orElse(Long.MAX_VALUE);
    key =
        ByteBuffer.allocate(
            Long.BYTES
                + byValue.length
                    * (Long.BYTES + Integer.BYTES + PartitionValues.LONGEST_FOLDER_NAME));
  }

  Target find(long wallMillis, Value row) {
    if (byValue.length == 0 && wallMillis >= lastStep && wallMillis < lastStep + stepMillis) {
      return last;
    }
    long step = wallMillis - Math.floorMod(wallMillis, stepMillis);
    key.clear().putLong(step);
    for (PartitionColumn.ByValue column : byValue) {
      addToKey(row.child(column.outputColumn()), column);
    }
    Target target = known.get(key.flip());
    if (target == null) {
      target = format(wallMillis, row);
      if (known.size() == MOST_REMEMBERED) {
        known.clear();
      }
      known.put(ByteBuffer.wrap(Arrays.copyOf(key.array(), key.limit())), target);
    }
    lastStep = step;
    last = target;
    return target;
  }

  private void addToKey(Value value, PartitionColumn.ByValue column) {
    if (value.isNull()) {
      key.putInt(-1);
    } else if (value.size() == 0) {
      key.putInt(0).putLong(value.number());
    } else if (value.size() <= PartitionValues.LONGEST_FOLDER_NAME) {
      key.putInt(value.size()).put(value.bytes(), value.offset(), value.size());
    } else {
      throw PartitionValues.tooLong().in(column.name());
    }
  }

  private Target format(long wallMillis, Value row) {
    List<String> values = new ArrayList<>();
    boolean nullsAValue = false;
    for (PartitionColumn column : columns) {
      if (column instanceof PartitionColumn.ByTime time) {
        values.add(time.format(WallClock.dateTime(wallMillis)));
        continue;
      }
      Value value = row.child(((PartitionColumn.ByValue) column).outputColumn());
      String text = value.isNull() ? "" : text(value, column.key().column().type());
      String stored = text.isEmpty() ? PartitionValues.NULL : text;
      nullsAValue |= !value.isNull() && stored.equals(PartitionValues.NULL);
      values.add(stored);
    }
    PartitionValues partition = new PartitionValues(values);
    partition.checkStorable(columns.stream().map(PartitionColumn::name).toList());
    return new Target(partition, nullsAValue);
  }

  private static String text(Value value, LogicalType type) {
    return switch (type.getTypeRoot()) {
      case CHAR, VARCHAR -> value.text();
      case BOOLEAN -> String.valueOf(value.number() != 0);
      case DATE -> LocalDate.ofEpochDay(value.number()).toString();
      default -> String.valueOf(value.number());
    };
  }
}
