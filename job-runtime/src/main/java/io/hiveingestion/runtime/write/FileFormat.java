package io.hiveingestion.runtime.write;

import io.hiveingestion.runtime.hive.Storage;
import io.hiveingestion.runtime.row.Value;

/** Makes the files of one table, for one thread. */
public interface FileFormat {
  /**
   * A file that is held in memory until it is written, so that no open handle limits their number.
   */
  interface OpenFile extends Storage.Content {
    void add(Value row);

    /** The bytes of heap that it holds. */
    long memory();
  }

  String extension();

  OpenFile open();
}
