package io.hiveingestion.runtime.job;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.hiveingestion.crds.spec.TableName;
import io.hiveingestion.runtime.hive.Metastore;
import io.hiveingestion.runtime.hive.PartitionValues;
import io.hiveingestion.runtime.plan.PartitionColumn;
import io.hiveingestion.runtime.row.Rejection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Keeps a column of too many values, such as an id, from flooding the metastore. It counts the
 * partitions that differ only in such columns: those of one hour, say, or else of the whole table.
 */
final class PartitionCap {
  private final Metastore metastore;
  private final TableName table;
  private final List<PartitionColumn> columns;
  private final List<String> keys;
  private final int most;

  /** The names of each group's partitions, by its time values, with "" for the others. */
  private final Cache<List<String>, Set<String>> groups =
      CacheBuilder.newBuilder().maximumSize(1_000).build();

  private final Set<List<String>> upToDate = new HashSet<>();

  PartitionCap(Metastore metastore, TableName table, List<PartitionColumn> columns, int most) {
    this.metastore = metastore;
    this.table = table;
    this.columns = columns;
    this.keys = columns.stream().map(PartitionColumn::name).toList();
    this.most = most;
  }

  /** Throws a {@link Rejection} for a partition that would be one too many. */
  void admit(PartitionValues partition) {
    List<String> group =
        IntStream.range(0, columns.size())
            .mapToObj(i ->
                columns.get(i) instanceof PartitionColumn.ByTime ? partition.values().get(i) : "")
            .toList();
    if (!group.contains("")) {
      return;
    }
    String name = partition.name(keys);
    Set<String> names = groups.asMap().computeIfAbsent(group, _ -> new HashSet<>());
    if (!names.contains(name) && (upToDate.add(group) || names.isEmpty())) {
      names.addAll(metastore.partitionNames(table, group));
    }
    if (names.size() >= most && !names.contains(name)) {
      throw new Rejection(
          Rejection.Code.BAD_PARTITION_VALUE,
          "The partition %s would be one more than the %d that values may create. Partition by a column with fewer values, or raise spec.sink.maxPartitions."
              .formatted(name, most));
    }
    names.add(name);
  }

  /** After a commit, other subtasks may have added partitions. */
  void expire() {
    upToDate.clear();
  }
}
