package io.hiveingestion.runtime.plan;

import java.util.List;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/**
 * A column that expressions can name.
 *
 * @param join the name of the join that brings it, if one does
 * @param path the field of the spec that brings it
 */
record ScopeColumn(
    @Nullable String join, String name, LogicalType type, @Nullable String comment, String path) {

  String fullName() {
    return join == null ? name : join + "." + name;
  }

  static RowType rowOf(List<ScopeColumn> columns) {
    return RowType.of(
        columns.stream().map(ScopeColumn::type).toArray(LogicalType[]::new),
        columns.stream().map(ScopeColumn::fullName).toArray(String[]::new));
  }
}
