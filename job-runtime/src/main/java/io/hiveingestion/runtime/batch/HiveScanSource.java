package io.hiveingestion.runtime.batch;

import io.hiveingestion.crds.spec.TableName;
import io.hiveingestion.runtime.hive.PartitionValues;
import io.hiveingestion.runtime.hive.Warehouse;
import io.hiveingestion.runtime.hive.read.HiveTable;
import io.hiveingestion.runtime.row.Names;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.table.catalog.ObjectIdentifier;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.connector.source.InputFormatProvider;
import org.apache.flink.table.connector.source.ScanTableSource;
import org.apache.flink.table.connector.source.abilities.SupportsPartitionPushDown;
import org.apache.flink.table.connector.source.abilities.SupportsProjectionPushDown;
import org.apache.flink.table.factories.DynamicTableSourceFactory;
import org.apache.flink.table.types.DataType;

/**
 * A Hive table as Flink's planner sees it, which tells it the partitions and columns that the query
 * needs.
 */
final class HiveScanSource
    implements ScanTableSource, SupportsPartitionPushDown, SupportsProjectionPushDown {
  record Factory(Warehouse warehouse, UUID key) implements DynamicTableSourceFactory {
    @Override
    public DynamicTableSource createDynamicTableSource(Context context) {
      ObjectIdentifier id = context.getObjectIdentifier();
      TableName name =
          new TableName(Names.lower(id.getDatabaseName()), Names.lower(id.getObjectName()));
      HiveTable table = HiveTable.load(warehouse, name);
      return new HiveScanSource(
          key,
          name,
          table,
          table.partitions(),
          IntStream.range(0, table.columns().getFieldCount()).toArray());
    }

    @Override
    public String factoryIdentifier() {
      return "hive-ingestion";
    }

    @Override
    public Set<ConfigOption<?>> requiredOptions() {
      return Set.of();
    }

    @Override
    public Set<ConfigOption<?>> optionalOptions() {
      return Set.of();
    }
  }

  private final UUID key;
  private final TableName name;
  private final HiveTable table;
  private List<PartitionValues> partitions;
  private int[] columns;

  private HiveScanSource(
      UUID key, TableName name, HiveTable table, List<PartitionValues> partitions, int[] columns) {
    this.key = key;
    this.name = name;
    this.table = table;
    this.partitions = partitions;
    this.columns = columns;
  }

  @Override
  public Optional<List<Map<String, String>>> listPartitions() {
    return Optional.of(partitions.stream().map(this::asFlinkHasIt).toList());
  }

  @Override
  public void applyPartitions(List<Map<String, String>> remaining) {
    Set<Map<String, String>> wanted = new HashSet<>(remaining);
    partitions =
        partitions.stream().filter(partition -> wanted.contains(asFlinkHasIt(partition))).toList();
  }

  @Override
  public boolean supportsNestedProjection() {
    return false;
  }

  @Override
  public void applyProjection(int[][] fields, DataType produced) {
    columns = Stream.of(fields).mapToInt(path -> path[0]).toArray();
  }

  @Override
  public ScanRuntimeProvider getScanRuntimeProvider(ScanContext context) {
    return InputFormatProvider.of(
        new SplitInput(key, name, table, table.requireSplits(partitions), columns));
  }

  @Override
  public ChangelogMode getChangelogMode() {
    return ChangelogMode.insertOnly();
  }

  @Override
  public DynamicTableSource copy() {
    return new HiveScanSource(key, name, table, partitions, columns);
  }

  @Override
  public String asSummaryString() {
    return name.toString();
  }

  private Map<String, String> asFlinkHasIt(PartitionValues partition) {
    Map<String, String> values = new HashMap<>();
    for (int i = 0; i < partition.values().size(); i++) {
      String value = partition.values().get(i);
      values.put(table.partitionKeys().get(i), value.equals(PartitionValues.NULL) ? null : value);
    }
    return values;
  }
}
