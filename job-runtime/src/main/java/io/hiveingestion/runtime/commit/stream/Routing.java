package io.hiveingestion.runtime.commit.stream;

import io.hiveingestion.crds.spec.TableName;
import io.hiveingestion.runtime.commit.Entry;
import io.hiveingestion.runtime.commit.FileSeries;
import io.hiveingestion.runtime.commit.OpenPartition;
import io.hiveingestion.runtime.commit.PartitionId;
import io.hiveingestion.runtime.commit.Places;
import io.hiveingestion.runtime.commit.StreamState;
import io.hiveingestion.runtime.commit.time.Window;
import io.hiveingestion.runtime.hive.HivePartitions;
import io.hiveingestion.runtime.hive.Metastore;
import io.hiveingestion.runtime.hive.PartitionPlace;
import io.hiveingestion.runtime.hive.PartitionValues;
import io.hiveingestion.runtime.hive.Storage;
import io.hiveingestion.runtime.write.StagedFile;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Decides where the files of one commit go, and opens the partitions that are new. */
final class Routing {
  private final Destination destination;
  private final Storage storage;
  private final @Nullable Long completeThrough;
  private final long now;
  private final Map<PartitionId, OpenPartition> open;
  private final List<Entry.Move> moves = new ArrayList<>();
  private final Set<PartitionId> routed = new HashSet<>();
  private long lateRows;

  /** The stream is as it stood before this commit. */
  Routing(
      List<StagedFile> files,
      StreamState stream,
      Destination destination,
      Metastore metastore,
      Storage storage,
      long now) {
    this.destination = destination;
    this.storage = storage;
    this.completeThrough = stream.timeline().completeThrough();
    this.now = now;
    this.open = stream.openById();

    Set<PartitionId> ids =
        files.stream().map(PartitionId::of).collect(Collectors.toCollection(LinkedHashSet::new));
    Places places = placesOnceClaimed(ids, metastore);
    files.forEach(file -> route(file, places.toWrite(PartitionId.of(file))));
  }

  List<Entry.Move> moves() {
    return moves;
  }

  Collection<OpenPartition> open() {
    return open.values();
  }

  long lateRows() {
    return lateRows;
  }

  /**
   * A new partition is registered before any file is sent apart, since someone else might be first,
   * and put it elsewhere.
   */
  private Places placesOnceClaimed(Set<PartitionId> ids, Metastore metastore) {
    Places found = new Places(metastore, ids.stream());
    Map<TableName, Map<PartitionValues, String>> claims =
        ids.stream()
            .filter(id ->
                !open.containsKey(id)
                    && !destination.hides(id)
                    && endOf(id).isPresent()
                    && mayGoApart(found.of(id)))
            .collect(
                Collectors.groupingBy(
                    PartitionId::table,
                    Collectors.toMap(PartitionId::partition, id -> found.of(id).openFolder())));
    claims.forEach(
        (table, folders) -> new HivePartitions(metastore, table).register(folders, storage));
    return claims.isEmpty() ? found : new Places(metastore, ids.stream());
  }

  private void route(StagedFile file, PartitionPlace place) {
    PartitionId id = PartitionId.of(file);
    OpenPartition partition = open.get(id);
    if (partition == null) {
      Optional<Long> end = endOf(id);
      if (end.isEmpty()) {
        moves.add(Entry.Move.to(place.current(), file));
        return;
      }
      if (place.isFinished(storage)) {
        lateRows += id.table().equals(destination.table().name()) ? file.rows() : 0;
        moves.add(Entry.Move.to(place.home(), file));
        return;
      }
      partition = begin(file, place, Window.open(end.get(), completeThrough, now));
    } else if (!routed.contains(id)) {
      partition = partition.seenAt(place);
    }
    routed.add(id);
    moves.add(
        new Entry.Move(
            file,
            partition.folder(place),
            partition.files().name(partition.files().count()),
            partition.hidden()));
    open.put(id, partition.plus(file, now));
  }

  private OpenPartition begin(StagedFile first, PartitionPlace place, Window window) {
    PartitionId id = PartitionId.of(first);
    boolean hidden = destination.hides(id) && !place.isRegistered();
    boolean apart = place.isApart() || (hidden && mayGoApart(place));
    boolean shared =
        apart
            ? hasFiles(place.openFolder())
            : place.isRegistered() || hasFiles(place.usualFolder());
    return new OpenPartition(id, window, apart, hidden, shared, new FileSeries(first.name(), 0), 0);
  }

  /**
   * Only a partition that is all ours is kept apart: another writer would not look for it there.
   */
  private boolean mayGoApart(PartitionPlace place) {
    return destination.spec().sink().compaction()
        && !place.isRegistered()
        && !place.isFinished(storage)
        && !hasFiles(place.usualFolder())
        && !hasFiles(place.openFolder());
  }

  private Optional<Long> endOf(PartitionId id) {
    return destination.endOf(id).filter(end -> Window.isInReach(end, now));
  }

  private boolean hasFiles(String folder) {
    return !storage.visibleFiles(new Path(folder)).isEmpty();
  }
}
