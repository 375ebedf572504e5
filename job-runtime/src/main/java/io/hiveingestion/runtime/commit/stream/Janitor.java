package io.hiveingestion.runtime.commit.stream;

import com.google.common.collect.Sets;
import io.hiveingestion.runtime.commit.FileSeries;
import io.hiveingestion.runtime.commit.Places;
import io.hiveingestion.runtime.commit.RetiredFolder;
import io.hiveingestion.runtime.hive.HivePartitions;
import io.hiveingestion.runtime.hive.Metastore;
import io.hiveingestion.runtime.hive.PartitionPlace;
import io.hiveingestion.runtime.hive.Storage;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import org.apache.hadoop.fs.Path;

/**
 * Clears the open folders of finished partitions away. It deletes only files that the log names, so
 * a writer that was replaced, and goes on, harms no partition that was opened there again.
 */
final class Janitor {
  private static final long GRACE_MILLIS = Duration.ofHours(1).toMillis();

  private final Metastore metastore;
  private final Storage storage;
  private final Chores<RetiredFolder, Boolean> deletions;

  Janitor(Metastore metastore, Storage storage, Executor background) {
    this.metastore = metastore;
    this.storage = storage;
    this.deletions = new Chores<>(background);
  }

  /** Starts on the folders whose time has come, and returns those that are not cleared yet. */
  List<RetiredFolder> step(List<RetiredFolder> retired, long now) {
    Set<RetiredFolder> left = new LinkedHashSet<>(retired);
    left.removeAll(deletions.collect(now).keySet());
    List<RetiredFolder> starting =
        deletions.startable(Sets.filter(left, folder -> now >= folder.since() + GRACE_MILLIS), now);
    Places places = new Places(metastore, starting.stream().map(RetiredFolder::id));
    for (RetiredFolder folder : starting) {
      PartitionPlace place = places.of(folder.id());
      if (!place.isApart()) {
        deletions.start(folder, () -> clear(folder, place));
        continue;
      }
      left.remove(folder);
      if (place.isFinished(storage)) {
        // Someone wrote the partition back as they had read it, and queries have been using it
        // since.
        new HivePartitions(metastore, folder.id().table())
            .bringHome(Set.of(folder.id().partition()), still -> true);
        left.add(new RetiredFolder(folder.id(), folder.files(), folder.otherFiles(), now));
      }
    }
    return List.copyOf(left);
  }

  /** Returns whether there is anything for another step. */
  boolean awaitDeletions() {
    return deletions.await();
  }

  Optional<String> trouble() {
    return deletions
        .firstFailure()
        .map(failure ->
            "The open folder of a finished partition cannot be deleted, and is tried again. "
                + failure.getValue());
  }

  private boolean clear(RetiredFolder retired, PartitionPlace place) {
    Path open = new Path(place.openFolder());
    Set<String> merged = Sets.union(retired.files().names(), Set.copyOf(retired.otherFiles()));
    for (String name : storage.visibleFiles(open)) {
      Path file = Storage.child(open, name);
      if (merged.contains(name)) {
        storage.delete(file);
      } else if (!FileSeries.isOurs(name)) {
        // From a writer that had looked the location up before it changed.
        storage.move(file, new Path(place.home(), FileSeries.nameOfCopy(file.getName())));
      }
    }
    storage.delete(new Path(open, PartitionPlace.SUCCESS));
    for (Path folder = open;
        !folder.getName().equals(PartitionPlace.OPEN);
        folder = folder.getParent()) {
      storage.deleteIfEmpty(folder);
    }
    return true;
  }
}
