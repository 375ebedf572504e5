package io.hiveingestion.runtime.commit.stream;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import io.hiveingestion.runtime.commit.Committer;
import io.hiveingestion.runtime.commit.Entry;
import io.hiveingestion.runtime.commit.OpenPartition;
import io.hiveingestion.runtime.commit.PartitionId;
import io.hiveingestion.runtime.commit.Places;
import io.hiveingestion.runtime.commit.RetiredFolder;
import io.hiveingestion.runtime.commit.StreamState;
import io.hiveingestion.runtime.hive.Metastore;
import io.hiveingestion.runtime.hive.PartitionPlace;
import io.hiveingestion.runtime.hive.Storage;
import io.hiveingestion.runtime.write.StagedFile;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import org.apache.hadoop.fs.Path;

/**
 * Finishes the partitions that are due. Their files are merged into staging in the background; then
 * one entry takes the results, with a copy of every file that was not merged, and a {@code
 * _SUCCESS}.
 */
final class Finisher {
  private final Committer committer;
  private final Destination destination;
  private final Metastore metastore;
  private final Storage storage;
  private final Path staging;
  private final Chores<PartitionId, Merge> merges;

  Finisher(
      Committer committer,
      Destination destination,
      Metastore metastore,
      Storage storage,
      Executor background) {
    this.committer = committer;
    this.destination = destination;
    this.metastore = metastore;
    this.storage = storage;
    this.staging = committer.staging();
    this.merges = new Chores<>(background);
  }

  /** Commits the merges that are done, and starts others. */
  void step(Predicate<OpenPartition> isDue, long now) {
    Map<PartitionId, Merge> done = merges.collect(now);
    if (!done.isEmpty()) {
      new Settlement(done, isDue, now).commit();
      done.values().forEach(merge -> storage.delete(merge.folder()));
    }
    Map<PartitionId, OpenPartition> due = committer.last().stream().openById();
    due.values().removeIf(isDue.negate());
    List<PartitionId> starting = merges.startable(due.keySet(), now);
    Places places = new Places(metastore, starting.stream());
    for (PartitionId id : starting) {
      OpenPartition partition = requireNonNull(due.get(id)).seenAt(places.of(id));
      merges.start(
          id,
          () ->
              Merge.prepare(
                  partition,
                  places.of(id),
                  destination.named(id.table()).layout(),
                  storage,
                  staging));
    }
  }

  /** Returns whether there is anything for another step. */
  boolean awaitMerges() {
    return merges.await();
  }

  Optional<String> trouble() {
    return merges
        .firstFailure()
        .map(failure ->
            "The partition %s of %s cannot be finished, and is tried again. %s"
                .formatted(
                    failure.getKey().partition().values(),
                    failure.getKey().table(),
                    failure.getValue()));
  }

  /**
   * One entry's worth of finishing. A merge that is left out is made again while its partition is
   * due.
   */
  private final class Settlement {
    private final StreamState before = committer.last().stream();
    private final Map<PartitionId, OpenPartition> open = before.openById();
    private final List<RetiredFolder> retired = new ArrayList<>(before.retired());
    private final List<Entry.Move> files = new ArrayList<>();
    private final List<Entry.Move> markers = new ArrayList<>();

    Settlement(Map<PartitionId, Merge> done, Predicate<OpenPartition> isDue, long now) {
      Places places = new Places(metastore, done.keySet().stream());
      done.forEach((id, merge) -> {
        OpenPartition partition = requireNonNull(open.get(id));
        if (isDue.test(partition)) {
          add(partition.seenAt(places.of(id)), places.of(id), merge, now);
        }
      });
    }

    void commit() {
      StreamState after = before.with(open.values(), retired);
      if (!after.equals(before)) {
        committer.commit(committer.last().state().with(after), files, markers);
      }
    }

    private void add(OpenPartition partition, PartitionPlace place, Merge merge, long now) {
      PartitionId id = partition.id();

      Path folder = new Path(partition.folder(place));
      Set<String> present = new LinkedHashSet<>(storage.visibleFiles(folder));
      Optional<List<String>> outputs =
          partition.apart() ? merge.complete(folder, present, storage) : Optional.of(List.of());
      if (outputs.isEmpty()) {
        return;
      }
      open.remove(id);
      if (present.isEmpty() && !place.isRegistered()) {
        return;
      }
      // One that a user has dropped keeps its files, as any external one does, and stays dropped.
      boolean dropped = !place.isRegistered() && !partition.hidden();
      BiFunction<String, Long, Entry.Move> home =
          (name, rows) ->
              new Entry.Move(
                  new StagedFile(
                      merge.folder().getName() + "/" + name, id.table(), id.partition(), rows),
                  place.home(),
                  name,
                  dropped);
      outputs.get().forEach(name -> files.add(home.apply(name, 0L)));
      markers.add(home.apply(PartitionPlace.SUCCESS, partition.rowsIn(present)));
      if (partition.apart()) {
        retired.add(
            new RetiredFolder(
                id,
                partition.files(),
                List.copyOf(Sets.difference(present, partition.files().names())),
                now));
      }
    }
  }
}
