package io.hiveingestion.runtime.join;

import io.hiveingestion.crds.spec.JoinSpec;
import io.hiveingestion.runtime.hive.PartitionValues;
import io.hiveingestion.runtime.hive.read.HiveTable;
import io.hiveingestion.runtime.hive.read.TableSplit;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;

/** The partitions of a table that were looked at, at one moment, and the files that they had. */
record Listing(List<PartitionValues> partitions, List<TableSplit> splits) {

  static Listing of(HiveTable table, JoinSpec.Partitions wanted) {
    List<PartitionValues> all = table.partitions();
    return switch (wanted) {
      case ALL -> new Listing(all, table.splits(all));
      case LATEST -> latest(table, all);
    };
  }

  /**
   * A partition is often registered before it is filled, so those without files are passed over.
   */
  private static Listing latest(HiveTable table, List<PartitionValues> all) {
    List<PartitionValues> tried = new ArrayList<>();
    for (PartitionValues partition : all.stream().sorted(order(table).reversed()).toList()) {
      tried.add(partition);
      List<TableSplit> splits = table.splits(List.of(partition));
      if (!splits.isEmpty()) {
        return new Listing(tried, splits);
      }
    }
    return new Listing(tried, List.of());
  }

  /** By each key in turn: numbers by their value, all else as text, and NULL first. */
  static Comparator<PartitionValues> order(HiveTable table) {
    Comparator<PartitionValues> order = Comparator.comparingInt(partition -> 0);
    for (int i = 0; i < table.partitionKeys().size(); i++) {
      int level = i;
      LogicalType type =
          table.columns().getTypeAt(table.columns().getFieldIndex(table.partitionKeys().get(i)));
      Comparator<String> values =
          Comparator.comparing(value -> !value.equals(PartitionValues.NULL));
      if (type.is(LogicalTypeFamily.NUMERIC)) {
        values = values.thenComparing(Listing::number);
      }
      order =
          order.thenComparing(
              partition -> partition.values().get(level),
              values.thenComparing(Comparator.naturalOrder()));
    }
    return order;
  }

  Set<PartitionValues> filled() {
    return splits.stream().map(TableSplit::partition).collect(Collectors.toSet());
  }

  /** Whether every file of the other is here, unchanged. */
  boolean includes(Listing other) {
    return new HashSet<>(splits).containsAll(other.splits);
  }

  private static BigDecimal number(String value) {
    return value.matches("-?\\d+(\\.\\d+)?") ? new BigDecimal(value) : BigDecimal.ZERO;
  }
}
