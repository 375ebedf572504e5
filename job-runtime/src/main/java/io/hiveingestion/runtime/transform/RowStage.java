package io.hiveingestion.runtime.transform;

import io.hiveingestion.runtime.row.Value;

/** Fills in its columns of the joined row, and hands the row on once for each way that it can. */
@FunctionalInterface
interface RowStage {
  void accept(Value row);
}
