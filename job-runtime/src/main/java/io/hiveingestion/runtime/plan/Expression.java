package io.hiveingestion.runtime.plan;

import java.io.Serializable;
import java.util.Set;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.runtime.generated.GeneratedFunction;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.util.SerializedValue;

/** How a value follows from a joined row. */
public sealed interface Expression extends Serializable {
  LogicalType type();

  /** The columns that it reads. */
  Set<Integer> inputs();

  /** A column as it is, which needs no code. */
  record Pick(int column, LogicalType type) implements Expression {
    @Override
    public Set<Integer> inputs() {
      return Set.of(column);
    }
  }

  /**
   * Flink's code. It stays serialized, since it may hold a user's function, whose class only {@link
   * Functions} can load.
   *
   * @param readByFlink the inputs, less those that are only handed to users' functions
   */
  record Computed(
      SerializedValue<GeneratedFunction<MapFunction<RowData, Object>>> code,
      Set<Integer> inputs,
      Set<Integer> readByFlink,
      LogicalType type)
      implements Expression {}
}
