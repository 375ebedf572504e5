package io.hiveingestion.runtime.hive;

import io.hiveingestion.runtime.row.Names;
import io.hiveingestion.runtime.row.TypeParser;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.flink.table.types.logical.ArrayType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.MapType;
import org.apache.flink.table.types.logical.RowType;

/** The changes of a column's type under which the files that it has read as before. */
final class Widening {
  private Widening() {}

  /**
   * The table's type, grown to hold every value of ours. Nothing if old values would not fit it, or
   * could not be read as it.
   */
  static Optional<LogicalType> of(LogicalType table, LogicalType ours) {
    if (HiveTypes.fits(ours, table)) {
      return Optional.of(table);
    }
    if (table instanceof RowType old && ours instanceof RowType row) {
      return row(old, row);
    }
    if (table instanceof ArrayType old && ours instanceof ArrayType array) {
      return of(old.getElementType(), array.getElementType()).map(ArrayType::new);
    }
    if (table instanceof MapType old && ours instanceof MapType map) {
      return of(old.getKeyType(), map.getKeyType())
          .flatMap(key ->
              of(old.getValueType(), map.getValueType()).map(value -> new MapType(key, value)));
    }
    boolean exactAsDouble =
        ours.is(LogicalTypeRoot.DOUBLE)
            && table.isAnyOf(
                LogicalTypeRoot.TINYINT, LogicalTypeRoot.SMALLINT, LogicalTypeRoot.INTEGER);
    // Hive 2, and so Spark, cannot read a stored integer as a DECIMAL.
    boolean readable = ours.is(LogicalTypeRoot.DECIMAL) == table.is(LogicalTypeRoot.DECIMAL);
    return exactAsDouble || (readable && HiveTypes.fits(table, ours))
        ? Optional.of(asNew(ours))
        : Optional.empty();
  }

  /** A field that the spec lacks stays, and a new one comes last. */
  private static Optional<LogicalType> row(RowType table, RowType ours) {
    List<RowType.RowField> fields = new ArrayList<>(table.getFields());
    for (RowType.RowField field : ours.getFields()) {
      int index = Names.indexOf(field.getName(), table.getFieldNames());
      if (index < 0) {
        fields.add(new RowType.RowField(field.getName(), asNew(field.getType())));
        continue;
      }
      Optional<LogicalType> wider = of(table.getTypeAt(index), field.getType());
      if (wider.isEmpty()) {
        return wider;
      }
      fields.set(index, new RowType.RowField(field.getName(), wider.get()));
    }
    return Optional.of(new RowType(fields));
  }

  private static LogicalType asNew(LogicalType ours) {
    return TypeParser.parse(HiveTypes.spell(ours));
  }
}
