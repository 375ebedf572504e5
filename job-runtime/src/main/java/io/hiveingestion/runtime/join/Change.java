package io.hiveingestion.runtime.join;

import java.time.Duration;

/**
 * How a table's files differ from those that were loaded. Hive and Spark overwrite by deleting the
 * old files and then moving the new ones in, and leave no sure sign of being done. So a change is
 * believed once it has stood still for a while: the more it looks like half an overwrite, the
 * longer.
 */
enum Change {
  ADDED(Duration.ofSeconds(1), Duration.ofSeconds(1)),
  REPLACED(Duration.ofSeconds(3), Duration.ofMinutes(1)),

  /** The table, or a partition, has lost all its files. Spark leaves it so while its job runs. */
  EMPTIED(Duration.ofSeconds(30), Duration.ofHours(1));

  private final Duration patience;
  private final Duration patienceWithStaging;

  Change(Duration patience, Duration patienceWithStaging) {
    this.patience = patience;
    this.patienceWithStaging = patienceWithStaging;
  }

  Duration patience(Folders folders) {
    return folders.staging() ? patienceWithStaging : patience;
  }
}
