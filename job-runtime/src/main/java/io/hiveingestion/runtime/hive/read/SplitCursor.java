package io.hiveingestion.runtime.hive.read;

import io.hiveingestion.crds.status.Failure;
import io.hiveingestion.runtime.IngestionException;
import io.hiveingestion.runtime.row.Rejection;
import io.hiveingestion.runtime.row.Value;
import java.io.IOException;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Adds the partition columns to a file's rows, and the file's name to what goes wrong. */
final class SplitCursor implements RowCursor {
  private final TableSplit split;
  private final FileRows file;
  private final int width;
  private final int[] dataSlots;
  private final Consumer<Value> partitionColumns;
  private final Value data = new Value();

  SplitCursor(
      TableSplit split,
      Callable<FileRows> opener,
      int width,
      int[] dataSlots,
      Consumer<Value> partitionColumns) {
    this.split = split;
    this.width = width;
    this.dataSlots = dataSlots;
    this.partitionColumns = partitionColumns;
    data.setChildren(dataSlots.length);
    try {
      file = opener.call();
    } catch (Exception | LinkageError e) {
      throw failure(split.path(), e);
    }
  }

  @Override
  public boolean next(Value row) {
    row.setChildren(width);
    if (dataSlots.length == width) {
      return read(row);
    }
    for (int i = 0; i < dataSlots.length; i++) {
      data.shareChild(i, row.child(dataSlots[i]));
    }
    partitionColumns.accept(row);
    return read(data);
  }

  @Override
  public byte @Nullable [] raw() {
    return file.raw();
  }

  @Override
  public long position() {
    return file.position();
  }

  @Override
  public void close() {
    try {
      file.close();
    } catch (IOException e) {
      throw failure(split.path(), e);
    }
  }

  private boolean read(Value row) {
    try {
      return file.next(row);
    } catch (Rejection rejection) {
      if (raw() == null) {
        // With no line to keep, a dead letter would lose the row.
        throw failure(split.path(), new Misfit(rejection.getMessage()));
      }
      throw new Rejection(
          rejection.code(),
          "%s, at byte %d: %s".formatted(split.path(), position(), rejection.getMessage()));
    } catch (IOException | RuntimeException | LinkageError e) {
      throw failure(split.path(), e);
    }
  }

  static IngestionException failure(String path, Throwable cause) {
    if (cause instanceof IngestionException known) {
      return known;
    }
    if (cause instanceof Misfit || cause instanceof LinkageError) {
      return IngestionException.of(
              Failure.Reason.TABLE_MISMATCH,
              cause instanceof Misfit
                  ? "%s does not fit its table (%s). Correct the table's definition, or rewrite the file."
                      .formatted(path, cause.getMessage())
                  : "%s needs a library that is missing (%s). Add its jar to the job's image."
                      .formatted(path, IngestionException.describe(cause)))
          .causedBy(cause);
    }
    return IngestionException.of(
            Failure.Reason.STORAGE_UNAVAILABLE,
            "%s cannot be read (%s). Check that the storage is up, that this user may read there, and that the file is whole and in the table's format."
                .formatted(path, IngestionException.describe(cause)))
        .causedBy(cause);
  }
}
