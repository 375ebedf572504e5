package io.hiveingestion.runtime.commit;

import io.hiveingestion.crds.spec.TableName;
import io.hiveingestion.runtime.hive.HivePartitions;
import io.hiveingestion.runtime.hive.Metastore;
import io.hiveingestion.runtime.hive.PartitionValues;
import io.hiveingestion.runtime.hive.Storage;
import io.hiveingestion.runtime.write.StagedFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;

/**
 * Replaces partitions so that a reader who goes through the metastore sees the old rows or the new,
 * never a mix or none: the location moves to an interim folder with the new files, and back once
 * the usual folder has been refilled. It can be repeated from the start, and stopped anywhere.
 */
final class Overwriter {
  private final Storage storage;
  private final Metastore metastore;
  private final Runnable awaitReaders;

  Overwriter(Storage storage, Metastore metastore, Runnable awaitReaders) {
    this.storage = storage;
    this.metastore = metastore;
    this.awaitReaders = awaitReaders;
  }

  /**
   * The swaps that make these files all that their partitions hold. A table without partitions may
   * get none.
   */
  List<Entry.Swap> plan(TableName table, List<Entry.Move> moves, Path staging) {
    HivePartitions partitions = new HivePartitions(metastore, table);
    Map<PartitionValues, Long> newFiles =
        moves.stream()
            .map(Entry.Move::file)
            .filter(file -> file.table().equals(table))
            .collect(Collectors.groupingBy(StagedFile::partition, Collectors.counting()));
    Set<PartitionValues> replaced =
        partitions.isPartitioned() ? newFiles.keySet() : Set.of(new PartitionValues(List.of()));
    List<Entry.Swap> swaps = new ArrayList<>();
    partitions
        .places(replaced)
        .forEach((partition, place) -> {
          String folder = place.current();
          List<String> oldFiles = visible(new Path(folder));
          // One file that comes to an empty folder appears all at once by itself.
          if (!oldFiles.isEmpty() || newFiles.getOrDefault(partition, 0L) > 1) {
            Path interim = new Path(staging, "overwrite-" + swaps.size());
            // So that the folder is there even when no row is.
            storage.write(new Path(interim, ".keep"), out -> {});
            swaps.add(new Entry.Swap(table, partition, folder, interim.toString(), oldFiles));
          }
        });
    return swaps;
  }

  static List<Entry.Move> toInterim(List<Entry.Move> moves, List<Entry.Swap> swaps) {
    Map<String, String> interim =
        swaps.stream()
            .collect(
                Collectors.toMap(Entry.Swap::folder, Entry.Swap::interim, (one, other) -> one));
    return moves.stream()
        .map(move -> Entry.Move.to(interim.getOrDefault(move.folder(), move.folder()), move.file()))
        .toList();
  }

  /**
   * Once the new files are in the interim folders. The fence is passed before each change of
   * location.
   */
  void swap(List<Entry.Swap> swaps, Runnable fence) {
    if (swaps.isEmpty()) {
      return;
    }
    relocate(swaps, Entry.Swap::interim, fence);
    awaitReaders.run();
    swaps.forEach(this::refill);
    relocate(swaps, Entry.Swap::folder, fence);
  }

  /** Before the interim folders are deleted. */
  void awaitReadersOf(List<Entry.Swap> swaps) {
    if (!swaps.isEmpty()) {
      awaitReaders.run();
    }
  }

  private void relocate(
      List<Entry.Swap> swaps, Function<Entry.Swap, String> folder, Runnable fence) {
    fence.run();
    new HivePartitions(metastore, swaps.getFirst().table())
        .relocate(swaps.stream().collect(Collectors.toMap(Entry.Swap::partition, folder)));
  }

  private void refill(Entry.Swap swap) {
    swap.oldFiles().forEach(name -> storage.delete(new Path(swap.folder(), name)));
    for (String name : visible(new Path(swap.interim()))) {
      Path target = new Path(swap.folder(), name);
      if (!storage.exists(target)) {
        Path copy = new Path(swap.interim(), "." + UUID.randomUUID());
        storage.copy(new Path(swap.interim(), name), copy);
        storage.move(copy, target);
      }
    }
  }

  private List<String> visible(Path folder) {
    return storage.list(folder).stream()
        .filter(Storage.Child::isVisible)
        .map(Storage.Child::name)
        .toList();
  }
}
