package io.hiveingestion.runtime.commit;

import static java.util.Objects.requireNonNull;

import io.hiveingestion.runtime.hive.HivePartitions;
import io.hiveingestion.runtime.hive.Metastore;
import io.hiveingestion.runtime.hive.PartitionValues;
import io.hiveingestion.runtime.hive.Storage;
import io.hiveingestion.runtime.write.StagedFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;

/**
 * Makes an entry's files visible. It can be repeated, and stopped anywhere, by any number of
 * writers.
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

  /** Each file goes where the metastore has its partition, or else to the usual folder. */
  List<Entry.Move> route(List<StagedFile> files) {
    List<Entry.Move> moves = new ArrayList<>();
    files.stream()
        .collect(Collectors.groupingBy(StagedFile::table))
        .forEach(
            (name, itsFiles) -> {
              HivePartitions partitions = new HivePartitions(metastore, name);
              Map<PartitionValues, String> targets =
                  partitions.folders(
                      itsFiles.stream().map(StagedFile::partition).collect(Collectors.toSet()));
              itsFiles.forEach(
                  file ->
                      moves.add(
                          new Entry.Move(file, requireNonNull(targets.get(file.partition())))));
            });
    return moves;
  }

  /** Before the entry is made. Until the mark is gone, whoever takes over publishes the entry. */
  void markPending(Entry entry) {
    if (!entry.files().isEmpty()) {
      storage.write(mark(entry), out -> {});
    }
  }

  /**
   * Does nothing for an entry that is published, so what a user has dropped since stays dropped.
   */
  void publish(Entry entry) {
    if (!storage.exists(mark(entry))) {
      return;
    }
    Path staging = folders.staging(entry.writer().epoch());
    entry
        .files()
        .forEach(move -> storage.move(new Path(staging, move.file().name()), target(move)));
    entry.files().stream()
        .collect(
            Collectors.groupingBy(
                move -> move.file().table(),
                Collectors.toMap(
                    move -> move.file().partition(), Entry.Move::folder, (one, same) -> one)))
        .forEach((table, partitions) -> new HivePartitions(metastore, table).register(partitions));
    storage.delete(mark(entry));
  }

  private Path mark(Entry entry) {
    return new Path(folders.staging(entry.writer().epoch()), entry.number() + ".pending");
  }

  private static Path target(Entry.Move move) {
    return new Path(move.folder(), move.file().name());
  }
}
