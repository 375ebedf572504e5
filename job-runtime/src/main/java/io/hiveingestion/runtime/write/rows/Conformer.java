package io.hiveingestion.runtime.write.rows;

import io.hiveingestion.runtime.row.Names;
import io.hiveingestion.runtime.row.Rejection;
import io.hiveingestion.runtime.row.Value;
import io.hiveingestion.runtime.row.WallClock;
import java.math.BigInteger;
import java.util.Arrays;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.TimestampType;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;

/**
 * Copies a value of ours into the table's type. Fields match by name, and one that we lack is NULL.
 * Text and bytes are shared.
 */
@FunctionalInterface
interface Conformer {
  /** Is given a NULL to fill. */
  void copy(Value from, Value into);

  static Conformer of(LogicalType ours, LogicalType table, WallClock wallClock) {
    Conformer present =
        switch (table.getTypeRoot()) {
          case ROW -> row((RowType) ours, (RowType) table, wallClock);
          case ARRAY, MAP -> items(ours, table, wallClock);
          case CHAR, VARCHAR, VARBINARY ->
              (from, into) -> into.setBytes(from.bytes(), from.offset(), from.size());
          case DECIMAL -> {
            BigInteger factor =
                BigInteger.TEN.pow(
                    LogicalTypeChecks.getScale(table) - LogicalTypeChecks.getScale(ours));
            yield (from, into) -> into.setUnscaled(from.unscaled().multiply(factor));
          }
          case TIMESTAMP_WITHOUT_TIME_ZONE ->
              ours instanceof TimestampType
                  ? (from, into) -> into.setTimestamp(from.number(), from.nanos())
                  : (from, into) ->
                      into.setTimestamp(wallClock.fromEpoch(from.number()), from.nanos());
          default -> (from, into) -> into.setNumber(from.number());
        };
    return (from, into) -> {
      if (!from.isNull()) {
        present.copy(from, into);
      }
    };
  }

  private static Conformer row(RowType ours, RowType table, WallClock wallClock) {
    int[] sources =
        table.getFieldNames().stream()
            .mapToInt(name -> Names.indexOf(name, ours.getFieldNames()))
            .toArray();
    Conformer[] fields = new Conformer[sources.length];
    for (int i = 0; i < fields.length; i++) {
      if (sources[i] >= 0) {
        fields[i] = of(ours.getTypeAt(sources[i]), table.getTypeAt(i), wallClock);
      }
    }
    return (from, into) -> {
      into.setChildren(fields.length);
      for (int i = 0; i < fields.length; i++) {
        if (sources[i] >= 0) {
          fields[i].copy(from.child(sources[i]), into.child(i));
        }
      }
    };
  }

  private static Conformer items(LogicalType ours, LogicalType table, WallClock wallClock) {
    Conformer[] parts = new Conformer[table.getChildren().size()];
    Arrays.setAll(parts, i -> of(ours.getChildren().get(i), table.getChildren().get(i), wallClock));
    return (from, into) -> {
      into.setChildren(from.size());
      for (int i = 0; i < from.size(); i++) {
        if (parts.length == 2 && i % 2 == 0 && from.child(i).isNull()) {
          throw new Rejection(
              Rejection.Code.BAD_VALUE,
              "A MAP has a NULL key, which Hive cannot keep. Replace it in spec.select, as with COALESCE.");
        }
        parts[i % parts.length].copy(from.child(i), into.child(i));
      }
    };
  }
}
