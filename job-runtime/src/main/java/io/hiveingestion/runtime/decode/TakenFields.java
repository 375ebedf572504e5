package io.hiveingestion.runtime.decode;

import static java.util.Objects.requireNonNullElseGet;

import io.hiveingestion.runtime.row.Names;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.types.logical.ArrayType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.MapType;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/**
 * The fields that the columns take, at one place in a record. An array's elements count as the
 * array's own place.
 */
public final class TakenFields {
  private final Map<String, TakenFields> byLooseName = new HashMap<>();
  private @Nullable TakenFields mapValues;
  private boolean whole;

  private TakenFields() {}

  public static TakenFields of(List<SourceColumn> columns) {
    TakenFields record = new TakenFields();
    for (SourceColumn column : columns) {
      if (column.isField()) {
        TakenFields place = record;
        for (FieldPath.Step step : column.path().steps()) {
          place = step instanceof FieldPath.Field field ? place.add(field.name()) : place;
        }
        place.take(column.type());
      }
    }
    return record;
  }

  /** Null if no column takes the field, or any part of it. */
  public @Nullable TakenFields field(String name) {
    if (whole) {
      return this;
    }
    return mapValues != null ? mapValues : byLooseName.get(Names.loose(name));
  }

  /** Whether a column takes all that is here, as a STRING does. */
  public boolean isWhole() {
    return whole;
  }

  private TakenFields add(String name) {
    return byLooseName.computeIfAbsent(Names.loose(name), _ -> new TakenFields());
  }

  private void take(LogicalType type) {
    switch (type) {
      case RowType row ->
          row.getFields().forEach(field -> add(field.getName()).take(field.getType()));
      case ArrayType array -> take(array.getElementType());
      case MapType map -> {
        mapValues = requireNonNullElseGet(mapValues, TakenFields::new);
        mapValues.take(map.getValueType());
      }
      default -> whole = true;
    }
  }
}
