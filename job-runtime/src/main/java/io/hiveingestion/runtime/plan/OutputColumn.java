package io.hiveingestion.runtime.plan;

import java.io.Serializable;
import org.apache.flink.table.types.logical.LogicalType;
import org.jspecify.annotations.Nullable;

/** A selected column, under its name in Hive. */
public record OutputColumn(String name, Expression value, @Nullable String comment)
    implements Serializable {
  public LogicalType type() {
    return value.type();
  }
}
