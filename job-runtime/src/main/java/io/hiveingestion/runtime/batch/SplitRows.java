package io.hiveingestion.runtime.batch;

import io.hiveingestion.crds.spec.TableName;
import io.hiveingestion.runtime.hive.read.RowCursor;
import io.hiveingestion.runtime.hive.read.TableSplit;
import io.hiveingestion.runtime.row.Rejection;
import io.hiveingestion.runtime.row.Value;
import java.util.Objects;
import java.util.function.Supplier;

/** The rows of one split. Lines that cannot be read become dead letters on the way. */
final class SplitRows implements AutoCloseable {
  private static final int ROWS_PER_COUNT = 1024;

  private final TableName table;
  private final TableSplit split;
  private final RowCursor cursor;
  private final BatchOutput output;
  private int uncounted;

  SplitRows(TableName table, TableSplit split, RowCursor cursor, BatchOutput output) {
    this.table = table;
    this.split = split;
    this.cursor = cursor;
    this.output = output;
    output.reads(table);
  }

  boolean next(Value row) {
    while (true) {
      if (++uncounted == ROWS_PER_COUNT) {
        count();
      }
      try {
        return cursor.next(row);
      } catch (Rejection rejection) {
        output.unreadable(origin(), cursor.raw(), rejection);
      }
    }
  }

  /**
   * Makes the current row a dead letter, which holds its line, or in a format without lines the
   * given text.
   */
  void reject(Rejection rejection, Supplier<byte[]> text) {
    output.deadLetter(origin(), Objects.requireNonNullElseGet(cursor.raw(), text), rejection);
  }

  @Override
  public void close() {
    count();
    cursor.close();
  }

  private void count() {
    output.countScanned(uncounted);
    uncounted = 0;
  }

  private BatchOutput.Origin origin() {
    return new BatchOutput.Origin(table.toString(), split.path(), cursor.position());
  }
}
