package io.hiveingestion.runtime.commit;

import io.hiveingestion.crds.spec.TableName;
import io.hiveingestion.runtime.hive.HivePartitions;
import io.hiveingestion.runtime.hive.Metastore;
import io.hiveingestion.runtime.hive.PartitionPlace;
import io.hiveingestion.runtime.hive.PartitionValues;
import io.hiveingestion.runtime.hive.Storage;
import io.hiveingestion.runtime.write.StagedFile;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Makes an entry's files visible. It can be repeated, and stopped anywhere, by any number of
 * writers. Even {@code _SUCCESS} is moved into place, since a move that was done is never done
 * again.
 */
final class Publisher {
  private final Storage storage;
  private final Metastore metastore;
  private final TableFolders folders;

  Publisher(Storage storage, Metastore metastore, TableFolders folders) {
    this.storage = storage;
    this.metastore = metastore;
    this.folders = folders;
  }

  /** Before the entry is made. Until the mark is gone, whoever takes over publishes the entry. */
  void markPending(Entry entry) {
    if (hasWork(entry)) {
      storage.write(folders.pendingMark(entry), out -> {});
    }
  }

  /**
   * Does nothing for an entry that is published, so what a user has dropped since stays dropped.
   */
  void publish(Entry entry) {
    if (!hasWork(entry) || !storage.exists(folders.pendingMark(entry))) {
      return;
    }
    move(entry, entry.files());
    byTable(entry.markers().stream())
        .forEach((table, partitions) ->
            new HivePartitions(metastore, table).bringHome(partitions.keySet(), place -> true));
    byTable(
            Stream.concat(entry.files().stream(), entry.markers().stream())
                .filter(move -> !move.hidden()))
        .forEach((table, partitions) ->
            new HivePartitions(metastore, table).register(partitions, storage));
    describeFinished(entry);
    move(entry, entry.markers());
    entry.removals().forEach(this::remove);
    storage.delete(folders.pendingMark(entry));
  }

  private void describeFinished(Entry entry) {
    Map<PartitionId, Set<String>> merged =
        entry.files().stream()
            .collect(
                Collectors.groupingBy(
                    move -> PartitionId.of(move.file()),
                    Collectors.mapping(Entry.Move::name, Collectors.toSet())));
    entry.markers().stream()
        .map(Entry.Move::file)
        .collect(
            Collectors.groupingBy(
                StagedFile::table, Collectors.toMap(StagedFile::partition, StagedFile::rows)))
        .forEach((table, rows) ->
            new HivePartitions(metastore, table)
                .describe(
                    rows.keySet(),
                    (partition, files) ->
                        areCounted(files, merged.get(new PartitionId(table, partition)))
                            ? rows.getOrDefault(partition, 0L)
                            : 0,
                    storage));
  }

  /** Whether a finished partition holds just the files that it got while open, or their merge. */
  private static boolean areCounted(Set<String> files, @Nullable Set<String> merged) {
    return merged == null ? files.stream().allMatch(FileSeries::isNumbered) : files.equals(merged);
  }

  private void move(Entry entry, List<Entry.Move> moves) {
    Path staging = folders.staging(entry.writer().epoch());
    moves.forEach(move -> storage.move(new Path(staging, move.file().name()), move.target()));
  }

  /** By name, so that a zombie harms no file that has come since. */
  private void remove(Entry.Removal removal) {
    PartitionId id = removal.id();
    if (removal.drop()) {
      metastore.dropPartition(id.table(), id.partition());
    }
    removal.paths().forEach(storage::delete);
    if (removal.drop()) {
      storage.delete(new Path(removal.folder(), PartitionPlace.SUCCESS));
      storage.deleteIfEmpty(new Path(removal.folder()));
    } else {
      new HivePartitions(metastore, id.table()).refresh(Set.of(id.partition()), storage);
    }
  }

  private static boolean hasWork(Entry entry) {
    return !entry.files().isEmpty() || !entry.markers().isEmpty() || !entry.removals().isEmpty();
  }

  private static Map<TableName, Map<PartitionValues, String>> byTable(Stream<Entry.Move> moves) {
    return moves.collect(
        Collectors.groupingBy(
            move -> move.file().table(),
            Collectors.toMap(
                move -> move.file().partition(), Entry.Move::folder, (one, same) -> one)));
  }
}
