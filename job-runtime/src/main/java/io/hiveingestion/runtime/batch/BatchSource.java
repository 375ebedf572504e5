package io.hiveingestion.runtime.batch;

import io.hiveingestion.runtime.plan.Plan;
import org.apache.flink.table.types.logical.RowType;

/** Where a batch job's rows come from: a table, or a query over tables. */
sealed interface BatchSource permits TableScan, QueryScan {
  /** As they are to {@code where} and {@code select}. */
  RowType columns();

  /** Sends every row through a worker of the output, and returns when all workers are closed. */
  void read(Plan plan, BatchOutput output) throws InterruptedException;
}
