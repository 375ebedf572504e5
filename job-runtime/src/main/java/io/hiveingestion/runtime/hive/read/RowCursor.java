package io.hiveingestion.runtime.hive.read;

import io.hiveingestion.runtime.row.Value;
import org.jspecify.annotations.Nullable;

/**
 * Reads the rows of one split, for one thread. A fault of the storage, or a corrupt binary file, is
 * an {@link io.hiveingestion.runtime.IngestionException}.
 */
public interface RowCursor extends AutoCloseable {
  /**
   * Fills the row, whose text and bytes are good until the next call. An unreadable line is a
   * {@link io.hiveingestion.runtime.row.Rejection}, after which reading goes on.
   */
  boolean next(Value row);

  /** A copy of the current line, where the format has lines. */
  byte @Nullable [] raw();

  /** The current line's offset in its file, or else the row's number, from 0. */
  long position();

  @Override
  void close();
}
