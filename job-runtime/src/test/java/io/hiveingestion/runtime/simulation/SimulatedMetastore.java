package io.hiveingestion.runtime.simulation;

import io.hiveingestion.crds.spec.TableName;
import io.hiveingestion.runtime.hive.Metastore;
import io.hiveingestion.runtime.hive.PartitionValues;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.Table;

/** As the real one, it takes what it is given, whatever has changed since that was read. */
record SimulatedMetastore(Catalog catalog, Disk disk, Calls calls) implements Metastore {

  record Catalog(
      Map<TableName, Table> tables,
      Map<String, Partition> partitions,
      Map<String, Partition> deadLetters) {
    Catalog() {
      this(new HashMap<>(), new LinkedHashMap<>(), new LinkedHashMap<>());
    }

    Map<String, Partition> of(TableName table) {
      return table.equals(World.TABLE) ? partitions : deadLetters;
    }
  }

  static String nameOf(Partition partition) {
    return "dt=" + String.join("/hr=", partition.getValues());
  }

  @Override
  public Optional<Table> table(TableName name) {
    return calls.read(
        "table", () -> Optional.ofNullable(catalog.tables().get(name)).map(Table::deepCopy));
  }

  @Override
  public String databaseFolder(String database) {
    return "sim:/" + database;
  }

  @Override
  public Optional<String> existingDatabaseFolder(String database) {
    return Optional.of(databaseFolder(database));
  }

  @Override
  public void create(Table table) {
    calls.change(
        "createTable", () -> catalog.tables().putIfAbsent(nameOf(table), table.deepCopy()));
  }

  @Override
  public void alter(Table table) {
    calls.change("alterTable", () -> catalog.tables().put(nameOf(table), table.deepCopy()));
  }

  @Override
  public void alterEmpty(Table table) {
    alter(table);
  }

  @Override
  public void dropPartition(TableName table, PartitionValues partition) {
    calls.change(
        "dropPartition", () -> catalog.of(table).remove("dt=" + partition.values().getFirst()));
  }

  @Override
  public boolean allows(PartitionValues partition) {
    return true;
  }

  @Override
  public boolean hasPartitions(TableName table) {
    return calls.read("hasPartitions", () -> !catalog.of(table).isEmpty());
  }

  @Override
  public List<String> partitionNames(TableName table) {
    return calls.read("partitionNames", () -> List.copyOf(catalog.of(table).keySet()));
  }

  @Override
  public List<String> partitionNames(TableName table, List<String> values) {
    throw new UnsupportedOperationException("No simulated table is partitioned by a value.");
  }

  @Override
  public List<Partition> partitions(TableName table, List<String> names) {
    return calls.read(
        "partitions",
        () ->
            names.stream()
                .map(catalog.of(table)::get)
                .filter(Objects::nonNull)
                .map(Partition::deepCopy)
                .toList());
  }

  @Override
  public void addPartitions(TableName table, List<Partition> partitions) {
    for (Partition partition : partitions) {
      Partition counted = partition.deepCopy();
      counted.putToParameters("numFiles", "1");
      calls.change(
          "addPartition",
          () -> {
            if (catalog.of(table).putIfAbsent(nameOf(partition), counted) == null) {
              disk.folder(counted.getSd().getLocation().substring("sim:".length()));
            }
          });
    }
  }

  @Override
  public void alterPartitions(TableName table, List<Partition> partitions) {
    partitions.forEach(partition ->
        calls.change(
            "alterPartition",
            () -> catalog.of(table).replace(nameOf(partition), partition.deepCopy())));
  }

  @Override
  public void close() {}

  private static TableName nameOf(Table table) {
    return new TableName(table.getDbName(), table.getTableName());
  }
}
