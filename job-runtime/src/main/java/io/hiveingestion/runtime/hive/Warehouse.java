package io.hiveingestion.runtime.hive;

import java.io.Serializable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** How each part of a job reaches the metastore and the storage. */
public interface Warehouse extends Serializable {
  Metastore metastore();

  Storage storage(Path location);

  /** For Hive's input formats and SerDes. */
  Configuration hadoop();

  /**
   * Waits until queries that looked a location up before it changed are likely to be done with it.
   */
  void awaitReaders();
}
