package io.hiveingestion.runtime.plan;

import io.hiveingestion.crds.spec.ColumnSpec;
import java.io.Serializable;
import java.util.List;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;

/** A column of the record, taken from its {@code metadata} or else from the field at its path. */
public record SourceColumn(ColumnSpec spec, LogicalType type, FieldPath path)
    implements Serializable {
  public String name() {
    return spec.name();
  }

  static RowType rowOf(List<SourceColumn> columns) {
    return new RowType(
        columns.stream()
            .map(column -> new RowType.RowField(column.name(), column.type()))
            .toList());
  }
}
