package io.hiveingestion.runtime.plan;

import io.hiveingestion.crds.spec.JoinSpec;
import io.hiveingestion.runtime.hive.Warehouse;
import java.io.Serializable;
import java.util.List;
import org.apache.flink.table.types.logical.RowType;

/**
 * A checked join. The table's {@code columns} lie in the joined row from {@code firstColumn} on.
 * The warehouse is the one that they were looked up in.
 */
public record Join(
    JoinSpec spec, Warehouse warehouse, RowType columns, int firstColumn, List<Key> keys)
    implements Serializable {

  /** A column of the table, and the value that it must equal. */
  public record Key(RowType.RowField column, Expression value) implements Serializable {}
}
