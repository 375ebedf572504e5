package io.hiveingestion.runtime.hive.read;

import org.apache.flink.table.types.logical.LogicalType;

/** A file holds something other than its table says. */
final class Misfit extends RuntimeException {
  Misfit(String cause) {
    super(cause);
  }

  Misfit(String column, Object stored, LogicalType wanted) {
    this("%s is stored as %s, and the table says %s".formatted(column, stored, wanted));
  }
}
