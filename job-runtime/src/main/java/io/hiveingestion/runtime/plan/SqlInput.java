package io.hiveingestion.runtime.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.flink.table.types.logical.RowType;

/**
 * The joined row in two forms. SQL sees each join as one ROW column, so that {@code dim.price}
 * parses. The code reads the flat row, so that only the columns in use need be filled. As a shuttle
 * this turns the one into the other.
 */
final class SqlInput extends RexShuttle {
  private final List<ScopeColumn> columns;
  private final List<RowType.RowField> fields = new ArrayList<>();

  /** Where each field starts in the flat row. */
  private final List<Integer> starts = new ArrayList<>();

  SqlInput(List<ScopeColumn> columns) {
    this.columns = columns;
    for (int i = 0; i < columns.size(); i++) {
      ScopeColumn column = columns.get(i);
      String join = column.join();
      if (join == null) {
        starts.add(i);
        fields.add(new RowType.RowField(column.name(), column.type()));
      } else if (i == 0 || !join.equals(columns.get(i - 1).join())) {
        starts.add(i);
        fields.add(new RowType.RowField(join, columnsOf(join)));
      }
    }
  }

  RowType asSeenBySql() {
    return new RowType(fields);
  }

  RowType flat() {
    return ScopeColumn.rowOf(columns);
  }

  @Override
  public RexNode visitFieldAccess(RexFieldAccess access) {
    return access.getReferenceExpr() instanceof RexInputRef field && firstOf(field).join() != null
        ? new RexInputRef(
            starts.get(field.getIndex()) + access.getField().getIndex(), access.getType())
        : super.visitFieldAccess(access);
  }

  @Override
  public RexNode visitInputRef(RexInputRef field) {
    ScopeColumn first = firstOf(field);
    if (first.join() != null) {
      throw new IllegalArgumentException(
          "'%s' is a join, not a value. Name one of its columns, such as %s"
              .formatted(first.join(), first.fullName()));
    }
    return field;
  }

  private ScopeColumn firstOf(RexInputRef field) {
    return columns.get(starts.get(field.getIndex()));
  }

  private RowType columnsOf(String join) {
    return new RowType(
        columns.stream()
            .filter(column -> Objects.equals(column.join(), join))
            .map(column -> new RowType.RowField(column.name(), column.type()))
            .toList());
  }
}
