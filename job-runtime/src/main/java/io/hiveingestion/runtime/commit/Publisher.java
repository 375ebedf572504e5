package io.hiveingestion.runtime.commit;

import static java.util.Objects.requireNonNull;

import io.hiveingestion.crds.status.Failure;
import io.hiveingestion.runtime.IngestionException;
import io.hiveingestion.runtime.hive.HivePartitions;
import io.hiveingestion.runtime.hive.Metastore;
import io.hiveingestion.runtime.hive.PartitionValues;
import io.hiveingestion.runtime.hive.Storage;
import io.hiveingestion.runtime.write.StagedFile;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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
                          new Entry.Move(
                              file, onOurStorage(requireNonNull(targets.get(file.partition()))))));
            });
    return moves;
  }

  void publish(Entry entry) {
    move(folders.staging(entry.writer().epoch()), entry.files());
  }

  /**
   * For an entry that may have been published long ago: what a user has dropped since stays
   * dropped.
   */
  void republish(Entry entry) {
    Path staging = folders.staging(entry.writer().epoch());
    List<Entry.Move> kept =
        entry.files().stream()
            .filter(
                move ->
                    storage.exists(new Path(staging, move.file().name()))
                        || storage.exists(target(move)))
            .toList();
    move(staging, kept);
  }

  private void move(Path staging, List<Entry.Move> moves) {
    moves.forEach(move -> storage.move(new Path(staging, move.file().name()), target(move)));
    moves.stream()
        .collect(
            Collectors.groupingBy(
                move -> move.file().table(),
                Collectors.toMap(
                    move -> move.file().partition(), Entry.Move::folder, (one, same) -> one)))
        .forEach((table, partitions) -> new HivePartitions(metastore, table).register(partitions));
  }

  private String onOurStorage(String folder) {
    URI target = new Path(folder).toUri();
    URI ours = folders.table().toUri();
    if (!Objects.equals(target.getScheme(), ours.getScheme())
        || !Objects.equals(target.getAuthority(), ours.getAuthority())) {
      throw IngestionException.of(
          Failure.Reason.TABLE_MISMATCH,
          "Rows are due in %s, which is on another storage than the table's folder, %s. Move it there, and set its location."
              .formatted(folder, folders.location()));
    }
    return folder;
  }

  private static Path target(Entry.Move move) {
    return new Path(move.folder(), move.file().name());
  }
}
