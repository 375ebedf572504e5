package io.hiveingestion.runtime.commit;

import com.google.common.collect.Sets;
import io.hiveingestion.crds.spec.TableName;
import io.hiveingestion.runtime.commit.time.Window;
import io.hiveingestion.runtime.commit.time.WindowEnds;
import io.hiveingestion.runtime.hive.HivePartitions;
import io.hiveingestion.runtime.hive.Metastore;
import io.hiveingestion.runtime.hive.PartitionPlace;
import io.hiveingestion.runtime.hive.PartitionValues;
import io.hiveingestion.runtime.hive.Storage;
import io.hiveingestion.runtime.hive.TableShape;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;

/**
 * What a launch finds in the folders of a table and its dead letters, when the log or the metastore
 * has lost track.
 */
public record FoundTable(
    TableShape shape, TableShape deadLetters, Metastore metastore, Storage storage) {
  public boolean hasData() {
    return new HivePartitions(metastore, shape.name()).hasData(storage);
  }

  public boolean hasDeadLetters() {
    return new HivePartitions(metastore, deadLetters.name()).hasData(storage);
  }

  /** The partitions that a log which is lost did not get to finish. */
  public List<OpenPartition> leftOpen(ZoneId zone) {
    List<OpenPartition> open = new ArrayList<>();
    for (TableShape table : List.of(shape, deadLetters)) {
      WindowEnds ends = new WindowEnds(table.keys(), zone);
      placesWithFolders(new HivePartitions(metastore, table.name()))
          .forEach((values, place) ->
              ends.of(values)
                  .flatMap(end -> leftOpen(new PartitionId(table.name(), values), place, end))
                  .ifPresent(open::add));
    }
    return open;
  }

  /** Registers the partitions of one of the two, which was dropped and made again. */
  public void recover(TableName table, Entry last) {
    HivePartitions partitions = new HivePartitions(metastore, table);
    Set<PartitionValues> usual = partitions.usualFolders(storage);
    Map<PartitionId, OpenPartition> open =
        last.state().stream() == null ? Map.of() : last.stream().openById();
    Map<PartitionValues, String> folders = new HashMap<>();
    placesWithFolders(partitions)
        .forEach((values, place) -> {
          OpenPartition partition = open.get(new PartitionId(table, values));
          if (partition == null ? usual.contains(values) : !partition.hidden()) {
            folders.put(values, partition == null ? place.usualFolder() : partition.folder(place));
          }
        });
    partitions.register(folders, storage);
  }

  /** Gives them the table's columns before any file in those columns comes. */
  public void updateOpenPartitions(TableName table, Entry last) {
    new HivePartitions(metastore, table)
        .refresh(
            Stream.ofNullable(last.state().stream())
                .flatMap(stream -> stream.open().stream())
                .map(OpenPartition::id)
                .filter(id -> id.table().equals(table))
                .map(PartitionId::partition)
                .collect(Collectors.toSet()),
            storage);
  }

  private Optional<OpenPartition> leftOpen(PartitionId id, PartitionPlace place, long end) {
    if (place.isFinished(storage)) {
      return Optional.empty();
    }
    Optional<String> apart = numberedFileIn(place.openFolder());
    return apart
        .or(() -> numberedFileIn(place.home()))
        .map(file ->
            new OpenPartition(
                id,
                new Window(end, null),
                apart.isPresent(),
                !place.isRegistered(),
                true,
                new FileSeries(file, 0).anew(),
                0));
  }

  private Optional<String> numberedFileIn(String folder) {
    return storage.visibleFiles(new Path(folder)).stream().filter(FileSeries::isNumbered).findAny();
  }

  private Map<PartitionValues, PartitionPlace> placesWithFolders(HivePartitions partitions) {
    return partitions.places(
        Sets.union(partitions.usualFolders(storage), partitions.foldersApart(storage)));
  }
}
