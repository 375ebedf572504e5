package io.hiveingestion.runtime.write.parquet;

import io.hiveingestion.runtime.row.Names;
import io.hiveingestion.runtime.row.Value;
import io.hiveingestion.runtime.row.WallClock;
import java.time.ZoneId;
import java.util.List;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.MapType;
import org.apache.flink.table.types.logical.RowType;

/**
 * Splits rows into their leaf columns, with Parquet's repetition and definition levels. Fields
 * match the table's by name, and one that we lack is NULL. One shredder serves all of a thread's
 * files.
 */
final class Shredder {
  @FunctionalInterface
  private interface Field {
    void write(Value value, int repetition, ColumnBuffer[] columns);
  }

  private record Leaf(int column, int whenNull, int whenPresent, ValueEncoder encoder)
      implements Field {
    @Override
    public void write(Value value, int repetition, ColumnBuffer[] columns) {
      PlainValues values = columns[column].add(repetition, value.isNull() ? whenNull : whenPresent);
      if (!value.isNull()) {
        encoder.encode(value, values);
      }
    }
  }

  private final WallClock wallClock;
  private final Field root;
  private int leaves;

  Shredder(RowType ours, RowType table, ZoneId zone) {
    wallClock = new WallClock(zone);
    root = row(ours, table, 0, 0);
  }

  void write(Value row, ColumnBuffer[] columns) {
    root.write(row, 0, columns);
  }

  /** A field that may be NULL, inside something whose levels are given. */
  private Field optional(LogicalType ours, LogicalType table, int repeats, int defined) {
    if (table.getChildren().isEmpty()) {
      return leaf(ours, table, defined, defined + 1);
    }
    int first = leaves;
    Field present =
        table instanceof RowType row
            ? row((RowType) ours, row, repeats, defined + 1)
            : repeated(ours, table, repeats + 1, defined + 1);
    Field absent = nothing(first, leaves, defined);
    return (value, repetition, columns) ->
        (value.isNull() ? absent : present).write(value, repetition, columns);
  }

  private Field leaf(LogicalType ours, LogicalType table, int whenNull, int whenPresent) {
    return new Leaf(leaves++, whenNull, whenPresent, new ValueEncoder(ours, table, wallClock));
  }

  private Field row(RowType ours, RowType table, int repeats, int defined) {
    List<String> names = ours.getFieldNames();
    int[] sources =
        table.getFieldNames().stream().mapToInt(name -> Names.indexOf(name, names)).toArray();
    Field[] fields = new Field[sources.length];
    for (int i = 0; i < fields.length; i++) {
      fields[i] =
          optional(
              sources[i] < 0 ? table.getTypeAt(i) : ours.getTypeAt(sources[i]),
              table.getTypeAt(i),
              repeats,
              defined);
    }
    Value none = new Value();
    return (value, repetition, columns) -> {
      for (int i = 0; i < fields.length; i++) {
        Value child = sources[i] < 0 ? none : value.child(sources[i]);
        // Most fields are leaves, which this call site can then compile in.
        if (fields[i] instanceof Leaf leaf) {
          leaf.write(child, repetition, columns);
        } else {
          fields[i].write(child, repetition, columns);
        }
      }
    };
  }

  /** An array's elements, or a map's keys and values. */
  private Field repeated(LogicalType ours, LogicalType table, int repeats, int defined) {
    int first = leaves;
    List<LogicalType> from = ours.getChildren();
    List<LogicalType> to = table.getChildren();
    Field[] parts =
        table instanceof MapType
            ? new Field[] {
              leaf(from.get(0), to.get(0), defined + 1, defined + 1),
              optional(from.get(1), to.get(1), repeats, defined + 1)
            }
            : new Field[] {optional(from.getFirst(), to.getFirst(), repeats, defined + 1)};
    Field empty = nothing(first, leaves, defined);
    return (value, repetition, columns) -> {
      if (value.size() == 0) {
        empty.write(value, repetition, columns);
      }
      for (int i = 0; i < value.size(); i += parts.length) {
        for (int part = 0; part < parts.length; part++) {
          parts[part].write(value.child(i + part), i == 0 ? repetition : repeats, columns);
        }
      }
    };
  }

  private static Field nothing(int firstColumn, int endColumn, int defined) {
    return (value, repetition, columns) -> {
      for (int column = firstColumn; column < endColumn; column++) {
        columns[column].add(repetition, defined);
      }
    };
  }
}
