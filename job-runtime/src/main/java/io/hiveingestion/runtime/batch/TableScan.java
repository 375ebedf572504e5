package io.hiveingestion.runtime.batch;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import io.hiveingestion.crds.spec.TableName;
import io.hiveingestion.runtime.hive.PartitionValues;
import io.hiveingestion.runtime.hive.Warehouse;
import io.hiveingestion.runtime.hive.read.HiveTable;
import io.hiveingestion.runtime.hive.read.RowCursor;
import io.hiveingestion.runtime.hive.read.TableSplit;
import io.hiveingestion.runtime.plan.Plan;
import io.hiveingestion.runtime.row.Rejection;
import io.hiveingestion.runtime.row.Value;
import io.hiveingestion.runtime.transform.Pruner;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.flink.table.types.logical.RowType;

/**
 * Reads one table's partitions that can pass {@code where}, and its columns in use. With nothing to
 * shuffle, plain threads do.
 */
final class TableScan implements BatchSource {
  private final TableName name;
  private final HiveTable table;

  TableScan(TableName name, Warehouse warehouse) {
    this.name = name;
    this.table = HiveTable.load(warehouse, name);
  }

  @Override
  public RowType columns() {
    return table.columns();
  }

  @Override
  public void read(Plan plan, BatchOutput output) throws InterruptedException {
    Queue<TableSplit> splits = new ConcurrentLinkedQueue<>(table.requireSplits(partitions(plan)));
    int threads = Math.min(plan.spec().runtime().parallelism(), splits.size());
    ExecutorService pool = Executors.newCachedThreadPool();
    try {
      CompletionService<Boolean> workers = new ExecutorCompletionService<>(pool);
      for (int i = 0; i < threads; i++) {
        var _ = workers.submit(() -> work(plan, splits, output), true);
      }
      for (int i = 0; i < threads; i++) {
        workers.take().get();
      }
    } catch (ExecutionException e) {
      Throwables.throwIfUnchecked(requireNonNull(e.getCause()));
      throw new IllegalStateException(e);
    } finally {
      splits.clear();
      pool.shutdownNow();
    }
  }

  /** Gives each row as an array of one. */
  void readFirst(int most, Plan plan, Consumer<Value> each, BiConsumer<String, Rejection> refused) {
    int[] all = IntStream.range(0, columns().getFieldCount()).toArray();
    Value rows = new Value();
    rows.setChildren(1);
    Iterator<TableSplit> splits = table.requireSplits(partitions(plan)).iterator();
    for (int left = most; left > 0 && splits.hasNext(); ) {
      TableSplit split = splits.next();
      try (RowCursor cursor = table.open(split, all)) {
        for (; left > 0; left--) {
          try {
            if (!cursor.next(rows.child(0))) {
              break;
            }
            each.accept(rows);
          } catch (Rejection rejection) {
            refused.accept(split.path(), rejection);
          }
        }
      }
    }
  }

  private List<PartitionValues> partitions(Plan plan) {
    int width = columns().getFieldCount();
    Value row = new Value();
    row.setChildren(width);
    try (Pruner pruner =
        new Pruner(
            plan,
            IntStream.range(width - table.partitionKeys().size(), width)
                .boxed()
                .collect(Collectors.toSet()))) {
      return table.partitions().stream()
          .filter(partition -> {
            table.setPartitionValues(partition, row);
            return pruner.mayPass(row);
          })
          .toList();
    }
  }

  private void work(Plan plan, Queue<TableSplit> splits, BatchOutput output) {
    int[] used = plan.usedSourceColumns().stream().mapToInt(Integer::intValue).toArray();
    RowType usedType = table.columns(used);
    Value read = new Value();
    Value sourceRows = new Value();
    sourceRows.setChildren(0);
    Value row = sourceRows.addChild();
    row.setChildren(columns().getFieldCount());
    try (BatchOutput.Worker worker = output.new Worker()) {
      for (TableSplit split = splits.poll(); split != null; split = splits.poll()) {
        try (SplitRows rows = new SplitRows(name, split, table.open(split, used), output)) {
          while (rows.next(read)) {
            for (int i = 0; i < used.length; i++) {
              row.shareChild(used[i], read.child(i));
            }
            try {
              worker.accept(sourceRows);
            } catch (Rejection rejection) {
              rows.reject(rejection, () -> RowText.of(usedType, read));
            }
          }
        }
      }
      worker.takeTurn();
    }
  }
}
