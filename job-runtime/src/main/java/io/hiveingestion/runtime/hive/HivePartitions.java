package io.hiveingestion.runtime.hive;

import io.hiveingestion.crds.spec.TableName;
import io.hiveingestion.runtime.row.Names;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToLongBiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.utils.FileUtils;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the metastore in step with the folders of one table. A table without partitions is its own
 * only one.
 */
public final class HivePartitions {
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

  public Map<PartitionValues, PartitionPlace> places(Set<PartitionValues> partitions) {
    Map<PartitionValues, PartitionPlace> places = new HashMap<>();
    partitions.forEach(partition -> places.put(partition, place(partition, null, null)));
    existing(partitions).forEach(partition -> places.put(valuesOf(partition), placeOf(partition)));
    return places;
  }

  /**
   * For folders that have new files: adds the missing partitions, and gives the others the table's
   * columns and no stale statistics.
   */
  public void register(Map<PartitionValues, String> folders, Storage storage) {
    if (table.getParameters().keySet().removeIf(Statistics.IS_KEY)) {
      metastore.alter(table);
    }
    Map<PartitionValues, String> missing = new HashMap<>(keys.isEmpty() ? Map.of() : folders);
    List<Partition> changed = new ArrayList<>();
    Set<PartitionValues> perhapsFinished = new HashSet<>();
    for (Partition partition : existing(folders.keySet())) {
      String folder = missing.remove(valuesOf(partition));
      Partition before = partition.deepCopy();
      partition.getParameters().keySet().removeIf(Statistics.IS_KEY);
      partition.getSd().setCols(table.getSd().getCols());
      if (!partition.equals(before)) {
        changed.add(partition);
      }
      PartitionPlace place = placeOf(partition);
      if (place.isApart() && (!partition.equals(before) || place.usualFolder().equals(folder))) {
        perhapsFinished.add(valuesOf(partition));
      }
    }
    metastore.alterPartitions(name, changed);
    // The metastore takes only whole partitions, so a slow writer, perhaps this one, can put an old
    // location back.
    bringHome(perhapsFinished, place -> place.isFinished(storage));
    metastore.addPartitions(
        name,
        missing.entrySet().stream()
            .map(partition -> newPartition(partition.getKey(), partition.getValue()))
            .toList());
  }

  /** As {@link #register}, for those of them that are registered. */
  public void refresh(Set<PartitionValues> partitions, Storage storage) {
    register(
        existing(partitions).stream()
            .collect(
                Collectors.toMap(
                    HivePartitions::valuesOf, partition -> partition.getSd().getLocation())),
        storage);
  }

  /**
   * Gives finished partitions their statistics.
   *
   * @param rows how many a partition has if these are its files, or 0 if that is unknown
   */
  public void describe(
      Set<PartitionValues> partitions,
      ToLongBiFunction<PartitionValues, Set<String>> rows,
      Storage storage) {
    List<Partition> described = new ArrayList<>(existing(partitions));
    described.removeIf(partition -> placeOf(partition).isApart());
    Map<PartitionValues, Map<String, Long>> counted = new HashMap<>();
    for (Partition partition : described) {
      Map<String, Long> files = filesOf(partition, storage);
      counted.put(valuesOf(partition), files);
      Statistics.of(files.values(), rows.applyAsLong(valuesOf(partition), files.keySet()))
          .forEach(partition::putToParameters);
    }
    metastore.alterPartitions(name, described);
    // If this writer was slow, its successor may have added late rows, and cleared nothing.
    described.removeIf(
        partition -> filesOf(partition, storage).equals(counted.get(valuesOf(partition))));
    if (!described.isEmpty()) {
      refresh(
          described.stream().map(HivePartitions::valuesOf).collect(Collectors.toSet()), storage);
    }
  }

  private static Map<String, Long> filesOf(Partition partition, Storage storage) {
    return storage.visibleLengths(new Path(partition.getSd().getLocation()));
  }

  /** All that the metastore has. */
  public Map<PartitionValues, PartitionPlace> registered() {
    Map<PartitionValues, PartitionPlace> places = new LinkedHashMap<>();
    metastore
        .partitions(name, metastore.partitionNames(name))
        .forEach(partition -> places.put(valuesOf(partition), placeOf(partition)));
    return places;
  }

  /** Points those that are in their open folders, and pass the test, at their usual ones. */
  public void bringHome(Set<PartitionValues> partitions, Predicate<PartitionPlace> isReady) {
    List<Partition> moved = new ArrayList<>();
    for (Partition partition : existing(partitions)) {
      PartitionPlace place = placeOf(partition);
      if (place.isApart() && isReady.test(place)) {
        partition.getSd().setLocation(place.usualFolder());
        partition.getParameters().keySet().removeIf(Statistics.IS_KEY);
        moved.add(partition);
      }
    }
    metastore.alterPartitions(name, moved);
  }

  /** The partitions that have a usual folder, registered or not. */
  public Set<PartitionValues> usualFolders(Storage storage) {
    return find(storage, new Path(table.getSd().getLocation()), List.of())
        .collect(Collectors.toSet());
  }

  /** The partitions that have an open folder. */
  public Set<PartitionValues> foldersApart(Storage storage) {
    return isPartitioned()
        ? find(storage, openRoot(), List.of()).collect(Collectors.toSet())
        : Set.of();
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
    String named = "The partition %s of %s".formatted(valuesOf(partition).name(keys), name);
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
      table.getParameters().keySet().removeIf(Statistics.IS_KEY);
      metastore.alter(table);
      return;
    }
    List<Partition> partitions = existing(folders.keySet());
    partitions.forEach(
        partition -> partition.getSd().setLocation(folders.get(valuesOf(partition))));
    metastore.alterPartitions(name, partitions);
  }

  public boolean isPartitioned() {
    return !keys.isEmpty();
  }

  public boolean hasData(Storage storage) {
    return (isPartitioned() && metastore.hasPartitions(name))
        || !foldersApart(storage).isEmpty()
        || storage.list(new Path(table.getSd().getLocation())).stream()
            .anyMatch(Storage.Child::isVisible);
  }

  private Stream<PartitionValues> find(Storage storage, Path folder, List<String> values) {
    if (values.size() == keys.size()) {
      return Stream.of(new PartitionValues(values));
    }
    String prefix = keys.get(values.size()) + "=";
    return storage.list(folder).stream()
        .filter(child ->
            child.isFolder() && child.name().startsWith(prefix) && !child.name().contains(":"))
        .flatMap(child ->
            find(
                storage,
                new Path(folder, child.name()),
                Stream.concat(
                        values.stream(),
                        Stream.of(
                            FileUtils.unescapePathName(child.name().substring(prefix.length()))))
                    .toList()));
  }

  private PartitionPlace placeOf(Partition partition) {
    return place(
        valuesOf(partition), partition.getSd().getLocation(), objectionTo(partition).orElse(null));
  }

  private PartitionPlace place(
      PartitionValues partition, @Nullable String location, @Nullable String objection) {
    String root = table.getSd().getLocation();
    return isPartitioned()
        ? new PartitionPlace(
            new Path(root, partition.name(keys)).toString(),
            new Path(openRoot(), partition.name(keys)).toString(),
            location,
            objection)
        : new PartitionPlace(root, openRoot().toString(), root, null);
  }

  private Path openRoot() {
    return new Path(table.getSd().getLocation(), PartitionPlace.OPEN);
  }

  private static PartitionValues valuesOf(Partition partition) {
    return new PartitionValues(partition.getValues());
  }

  private List<Partition> existing(Set<PartitionValues> partitions) {
    return keys.isEmpty() || partitions.isEmpty()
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
