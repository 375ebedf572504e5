package io.hiveingestion.runtime.commit.stream;

import io.hiveingestion.crds.spec.TableName;
import io.hiveingestion.runtime.commit.Entry;
import io.hiveingestion.runtime.commit.OpenPartition;
import io.hiveingestion.runtime.commit.PartitionId;
import io.hiveingestion.runtime.hive.HivePartitions;
import io.hiveingestion.runtime.hive.Metastore;
import io.hiveingestion.runtime.hive.Storage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.hadoop.fs.Path;

/** Lists the files of the dead-letter table, day by day. */
record DeadLetterDays(TableName table, Metastore metastore, Storage storage) {
  /** With {@code dropped}, each day's partition is to go with its files. */
  List<Entry.Removal> list(
      Map<PartitionId, OpenPartition> open, Predicate<PartitionId> wanted, boolean dropped) {
    List<Entry.Removal> days = new ArrayList<>();
    new HivePartitions(metastore, table)
        .registered()
        .forEach((values, place) -> {
          PartitionId id = new PartitionId(table, values);
          // A day that a user has moved elsewhere is theirs to keep.
          if (wanted.test(id) && !place.isElsewhere()) {
            OpenPartition day = open.get(id);
            String folder = day == null ? place.home() : day.seenAt(place).folder(place);
            days.add(
                new Entry.Removal(id, folder, storage.visibleFiles(new Path(folder)), dropped));
          }
        });
    return days;
  }
}
