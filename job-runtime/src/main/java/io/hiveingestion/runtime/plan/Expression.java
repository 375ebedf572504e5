package io.hiveingestion.runtime.plan;

import java.io.Serializable;
import java.util.Set;
import org.apache.flink.api.common.functions.FlatMapFunction;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.runtime.generated.GeneratedFunction;
import org.apache.flink.table.types.logical.LogicalType;

/** How a value follows from a source row. */
public sealed interface Expression extends Serializable {
  LogicalType type();

  /** A source column as it is, which needs no code. */
  record Pick(int column, LogicalType type) implements Expression {}

  /**
   * Flink's code, which reads the columns in {@code inputs} and emits a row whose first field is
   * the value.
   */
  record Computed(
      GeneratedFunction<FlatMapFunction<RowData, RowData>> code,
      Set<Integer> inputs,
      LogicalType type)
      implements Expression {}
}
