package io.hiveingestion.runtime.audit;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import io.hiveingestion.runtime.commit.CommitLog;
import io.hiveingestion.runtime.commit.Entry;
import io.hiveingestion.runtime.commit.FileSeries;
import io.hiveingestion.runtime.commit.OpenPartition;
import io.hiveingestion.runtime.hive.HivePartitions;
import io.hiveingestion.runtime.hive.PartitionPlace;
import io.hiveingestion.runtime.hive.PartitionValues;
import io.hiveingestion.runtime.hive.Storage;
import io.hiveingestion.runtime.row.Plural;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.LongStream;
import org.apache.hadoop.fs.Path;

/**
 * Looks at where a table's partitions are and at the names of their files, and later holds them
 * against the log.
 */
final class PartitionAudit {
  private final LogView before;
  private final Storage storage;
  private final Findings findings;
  private final Map<PartitionValues, PartitionPlace> places;
  private final Map<OpenPartition, Set<String>> openFiles = new HashMap<>();
  private final Map<PartitionValues, String> unlessOpenedSince = new HashMap<>();

  PartitionAudit(
      LogView before,
      Set<PartitionValues> registered,
      HivePartitions partitions,
      Storage storage,
      Findings findings) {
    this.before = before;
    this.storage = storage;
    this.findings = findings;
    Map<PartitionValues, OpenPartition> open = before.open();
    Set<PartitionValues> retired = before.retired();
    places =
        partitions.places(
            Sets.union(Sets.union(registered, open.keySet()), partitions.foldersApart(storage)));
    places.forEach((values, place) -> {
      OpenPartition partition = open.get(values);
      if (partition != null) {
        openFiles.put(
            partition, Set.copyOf(storage.visibleFiles(new Path(partition.folder(place)))));
      } else {
        objectionToClosed(place, retired.contains(values))
            .ifPresent(objection -> unlessOpenedSince.put(values, objection));
      }
    });
    before.unpublished().forEach(move -> unlessOpenedSince.remove(move.file().partition()));
  }

  void report(LogView after, StoredFiles files) {
    Map<PartitionValues, OpenPartition> stillOpen = after.open();
    openFiles.forEach((partition, present) ->
        Optional.ofNullable(stillOpen.get(partition.id().partition()))
            .ifPresent(later -> checkOpen(partition, later, present, files)));
    Set<PartitionValues> openedSince =
        Sets.union(stillOpen.keySet(), Sets.difference(after.retired(), before.retired()));
    Maps.filterKeys(unlessOpenedSince, values -> !openedSince.contains(values))
        .values()
        .forEach(findings::problem);
  }

  /** Where no partition is ever finished, only the entries that are kept name the files. */
  void checkLatestFiles(CommitLog log) {
    Entry last = before.entry();
    if (last.state().stream() == null || last.state().timeZone() != null) {
      return;
    }
    LongStream.iterate(last.number() - (before.pending() ? 1 : 0), number -> number - 1)
        .mapToObj(log::read)
        .takeWhile(entry ->
            entry.isPresent() && entry.get().swaps().isEmpty() && entry.get().removals().isEmpty())
        .flatMap(entry -> entry.orElseThrow().files().stream())
        .filter(move ->
            move.file().table().equals(before.table()) && move.name().equals(move.file().name()))
        .filter(
            move -> places.containsKey(move.file().partition()) && !storage.exists(move.target()))
        .forEach(move -> findings.problem("%s was committed, and is gone.", move.target()));
  }

  private Optional<String> objectionToClosed(PartitionPlace place, boolean retired) {
    boolean finished = place.isFinished(storage);
    if (finished && place.isApart()) {
      return Optional.of(
          "A partition is not open, yet the metastore has it at %s. Set its location to %s."
              .formatted(place.openFolder(), place.usualFolder()));
    }
    if (!retired && hasNumberedFiles(place.openFolder())) {
      return Optional.of(
          "%s holds committed files that no open partition has. Move them to %s, unless their rows are there already, and delete it."
              .formatted(place.openFolder(), place.home()));
    }
    return !finished && place.isRegistered() && hasNumberedFiles(place.home())
        ? Optional.of("%s is not open, and has no _SUCCESS. Put it back.".formatted(place.home()))
        : Optional.empty();
  }

  private boolean hasNumberedFiles(String folder) {
    return storage.visibleFiles(new Path(folder)).stream().anyMatch(FileSeries::isNumbered);
  }

  private void checkOpen(
      OpenPartition partition, OpenPartition later, Set<String> present, StoredFiles files) {
    PartitionPlace place = requireNonNull(places.get(partition.id().partition()));
    Path folder = new Path(partition.folder(place));
    Set<String> due = partition.files().names();
    before.unpublished().forEach(move -> due.remove(move.name()));
    Set<String> missing = Sets.difference(due, present);
    missing.forEach(name ->
        findings.problem(
            "%s was committed to an open partition, and is gone.", Storage.child(folder, name)));
    if (!partition.shared()) {
      Sets.difference(present, later.files().names())
          .forEach(name ->
              findings.problem(
                  "%s is in an open partition, and was never committed there. If it is a copy, delete it.",
                  Storage.child(folder, name)));
    }
    if (partition.hidden() || due.isEmpty()) {
      return;
    }
    if (!place.isRegistered() || (partition.apart() && !place.isApart())) {
      findings.problem(
          "The open partition in %s is not in the metastore with that location.", folder);
    } else if (missing.isEmpty()
        && due.size() == partition.files().count()
        && files.rowsOf(due) != partition.rows()) {
      findings.problem(
          "The files that were committed to %s had %s, and now have %,d.",
          folder, Plural.of(partition.rows(), "row"), files.rowsOf(due));
    }
  }
}
