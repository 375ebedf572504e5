package io.hiveingestion.runtime.write.orc;

import io.hiveingestion.runtime.row.Rejection;
import io.hiveingestion.runtime.row.Value;
import io.hiveingestion.runtime.row.WallClock;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.RowType;

/** Finds the values that ORC's readers would not give back, looking only where one could be. */
final class OrcLimits {
  private final List<Consumer<Value>> checks = new ArrayList<>();

  OrcLimits(RowType rows, WallClock wallClock) {
    this(rows, "", wallClock);
  }

  private OrcLimits(LogicalType type, String column, WallClock wallClock) {
    if (type.is(LogicalTypeFamily.TIMESTAMP)) {
      checks.add(time -> checkTime(Packer.wallMillis(time, type, wallClock), column));
    }
    List<LogicalType> parts = type.getChildren();
    int step = parts.size();
    for (int i = 0; i < step; i++) {
      int first = i;
      String name = column.isEmpty() ? ((RowType) type).getFieldNames().get(i) : column;
      OrcLimits part = new OrcLimits(parts.get(i), name, wallClock);
      if (!part.checks.isEmpty()) {
        checks.add(value -> {
          for (int child = first; child < value.size(); child += step) {
            part.check(value.child(child));
          }
        });
      }
    }
  }

  void check(Value value) {
    for (int i = 0; i < checks.size() && !value.isNull(); i++) {
      checks.get(i).accept(value);
    }
  }

  /** ORC rounds the seconds towards 1970, and so these lose their sign. */
  private static void checkTime(long wallMillis, String column) {
    if (wallMillis > -1000 && wallMillis < 0) {
      throw new Rejection(
              Rejection.Code.BAD_VALUE,
              "%s lies within the last second of 1969, which ORC reads back a second later. Replace it in spec.select."
                  .formatted(WallClock.dateTime(wallMillis)))
          .in(column);
    }
  }
}
