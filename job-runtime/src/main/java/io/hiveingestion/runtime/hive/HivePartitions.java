package io.hiveingestion.runtime.hive;

import io.hiveingestion.crds.spec.TableName;
import io.hiveingestion.crds.status.Failure;
import io.hiveingestion.runtime.IngestionException;
import io.hiveingestion.runtime.row.Names;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.utils.FileUtils;

/**
 * Keeps the metastore in step with the folders of one table. A table without partitions is its own
 * only one.
 */
public final class HivePartitions {
  /** Hive answers count(*) from these, and Spark plans by them, whatever files have come since. */
  private static final Predicate<String> STATISTIC =
      Pattern.compile(
              "COLUMN_STATS_ACCURATE|numRows|numFiles|totalSize|rawDataSize|spark\\.sql\\.statistics\\..*")
          .asMatchPredicate();

  private final Metastore metastore;
  private final TableName name;
  private final Table table;
  private final List<String> keys;

  public HivePartitions(Metastore metastore, TableName name) {
    this.metastore = metastore;
    this.name = name;
    this.table = metastore.existingTable(name);
    this.keys = TableDefinition.keys(table);
  }

  /** Where each partition is, or would be made. */
  public Map<PartitionValues, String> folders(Set<PartitionValues> partitions) {
    Map<PartitionValues, String> folders = new HashMap<>();
    String location = table.getSd().getLocation();
    partitions.forEach(
        partition ->
            folders.put(
                partition,
                keys.isEmpty() ? location : new Path(location, partition.name(keys)).toString()));
    for (Partition existing : existing(partitions)) {
      // It changed after the writers asked. Those of the next attempt make dead letters.
      objectionTo(existing)
          .ifPresent(
              objection -> {
                throw IngestionException.of(Failure.Reason.JOB_ERROR, objection);
              });
      folders.put(new PartitionValues(existing.getValues()), existing.getSd().getLocation());
    }
    return folders;
  }

  /**
   * For folders that have new files: adds the missing partitions, and gives the others the table's
   * columns and no stale statistics.
   */
  public void register(Map<PartitionValues, String> folders) {
    if (table.getParameters().keySet().removeIf(STATISTIC)) {
      metastore.alter(table);
    }
    Map<PartitionValues, String> missing = new HashMap<>(keys.isEmpty() ? Map.of() : folders);
    List<Partition> changed = new ArrayList<>();
    for (Partition partition : existing(folders.keySet())) {
      missing.remove(new PartitionValues(partition.getValues()));
      Partition before = partition.deepCopy();
      partition.getParameters().keySet().removeIf(STATISTIC);
      partition.getSd().setCols(table.getSd().getCols());
      if (!partition.equals(before)) {
        changed.add(partition);
      }
    }
    metastore.alterPartitions(name, changed);
    metastore.addPartitions(
        name,
        missing.entrySet().stream()
            .map(partition -> newPartition(partition.getKey(), partition.getValue()))
            .toList());
  }

  /**
   * Registers the partitions that the table's folder holds, as it does when the table was dropped
   * and made again.
   */
  public void recover(Storage storage) {
    Map<PartitionValues, String> found = new HashMap<>();
    find(storage, new Path(table.getSd().getLocation()), List.of(), found);
    register(found);
  }

  /** Why the partition cannot take the table's files, if it cannot. */
  public Optional<String> objectionTo(PartitionValues partition) {
    if (isPartitioned() && !metastore.allows(partition)) {
      return Optional.of(
          "The metastore's whitelist for names refuses the partition %s. Clean its values in spec.select."
              .formatted(partition.name(keys)));
    }
    return existing(Set.of(partition)).stream().findAny().flatMap(this::objectionTo);
  }

  private Optional<String> objectionTo(Partition partition) {
    StorageDescriptor theirs = partition.getSd();
    StorageDescriptor ours = table.getSd();
    String named =
        "The partition %s of %s"
            .formatted(new PartitionValues(partition.getValues()).name(keys), name);
    if (!theirs.getInputFormat().equals(ours.getInputFormat())
        || !theirs
            .getSerdeInfo()
            .getSerializationLib()
            .equals(ours.getSerdeInfo().getSerializationLib())
        || (ours.getInputFormat().endsWith("TextInputFormat")
            && !theirs
                .getSerdeInfo()
                .getParameters()
                .equals(ours.getSerdeInfo().getParameters()))) {
      return Optional.of(
          named + " has another file format than the table. Rewrite it in the table's format.");
    }
    return storageOf(theirs).equals(storageOf(ours))
        ? Optional.empty()
        : Optional.of(
            named + " is on another storage than the table. Move it there, and set its location.");
  }

  private static String storageOf(StorageDescriptor files) {
    URI location = new Path(files.getLocation()).toUri();
    return Names.lower(location.getScheme() + "://" + location.getAuthority())
        .replaceFirst(":8020$", "");
  }

  /** Points partitions that are registered at other folders, each in one step. */
  public void relocate(Map<PartitionValues, String> folders) {
    if (!isPartitioned()) {
      table.getSd().setLocation(folders.values().iterator().next());
      table.getParameters().keySet().removeIf(STATISTIC);
      metastore.alter(table);
      return;
    }
    List<Partition> partitions = existing(folders.keySet());
    partitions.forEach(
        partition ->
            partition.getSd().setLocation(folders.get(new PartitionValues(partition.getValues()))));
    metastore.alterPartitions(name, partitions);
  }

  public boolean isPartitioned() {
    return !keys.isEmpty();
  }

  public boolean hasData(Storage storage) {
    return (isPartitioned() && metastore.hasPartitions(name))
        || storage.list(new Path(table.getSd().getLocation())).stream()
            .anyMatch(Storage.Child::isVisible);
  }

  private void find(
      Storage storage, Path folder, List<String> values, Map<PartitionValues, String> found) {
    if (values.size() == keys.size()) {
      found.put(new PartitionValues(values), folder.toString());
      return;
    }
    String prefix = keys.get(values.size()) + "=";
    for (Storage.Child child : storage.list(folder)) {
      if (child.isFolder() && child.name().startsWith(prefix) && !child.name().contains(":")) {
        String value = FileUtils.unescapePathName(child.name().substring(prefix.length()));
        find(
            storage,
            new Path(folder, child.name()),
            Stream.concat(values.stream(), Stream.of(value)).toList(),
            found);
      }
    }
  }

  private List<Partition> existing(Set<PartitionValues> partitions) {
    return keys.isEmpty()
        ? List.of()
        : metastore.partitions(
            name, partitions.stream().map(partition -> partition.name(keys)).toList());
  }

  private Partition newPartition(PartitionValues partition, String folder) {
    StorageDescriptor files = table.getSd().deepCopy();
    files.setLocation(folder);
    return new Partition(partition.values(), name.database(), name.table(), 0, 0, files, Map.of());
  }
}
