package io.hiveingestion.runtime.hive.read;

import io.hiveingestion.runtime.row.Value;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The rows of one split in one format, without the partition columns. */
interface FileRows extends Closeable {
  /** Is given a row of NULLs, one for each wanted column. */
  boolean next(Value row) throws IOException;

  long position();

  default byte @Nullable [] raw() {
    return null;
  }
}
