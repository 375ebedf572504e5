package io.hiveingestion.runtime.join;

import static java.util.Comparator.naturalOrder;

import com.google.common.collect.Comparators;
import com.google.common.collect.Sets;
import io.hiveingestion.crds.spec.JoinSpec;
import io.hiveingestion.runtime.hive.PartitionValues;
import io.hiveingestion.runtime.hive.read.HiveTable;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides when to load a table: when its files have changed, and have then stood still. */
final class Follower implements AutoCloseable {
  /** A table that is always being added to is loaded so much later than one that stands still. */
  private static final Duration RESTLESS = Duration.ofMinutes(1);

  /** Files that have been as listed since {@code still}, and only added to since {@code intact}. */
  private record Pending(Listing listing, Instant still, Instant intact) {
    Pending then(Listing next, Instant now) {
      return next.splits().equals(listing.splits())
          ? this
          : new Pending(
              next, now, next.includes(listing) && !listing.splits().isEmpty() ? intact : now);
    }

    Instant due(Duration patience) {
      return Comparators.min(still, intact.plus(RESTLESS)).plus(patience);
    }
  }

  private record Held(Listing listing, Load load) {}

  private final DimensionSpec spec;
  private final Room room;
  private final Consumer<Dimension> publish;
  private @Nullable Held held;
  private @Nullable Pending pending;

  Follower(DimensionSpec spec, Room room, Consumer<Dimension> publish) {
    this.spec = spec;
    this.room = room;
    this.publish = publish;
  }

  /**
   * Looks at the table, and publishes a new copy if one is due. Returns how much longer a change
   * must stand still, or null if the copy is up to date.
   */
  @Nullable Duration look(Instant now) {
    HiveTable table = HiveTable.load(spec.warehouse(), spec.table());
    Listing listing = Listing.of(table, spec.partitions());
    if (held != null && listing.splits().equals(held.listing().splits())) {
      pending = null;
      return null;
    }
    Folders folders = Folders.of(spec, listing.partitions());
    Change change =
        held == null ? firstChange(listing, folders, now) : change(held.listing(), listing, table);
    Instant since = held == null ? Comparators.min(lastWrite(listing, folders), now) : now;
    Pending seen =
        pending == null ? new Pending(listing, since, since) : pending.then(listing, now);
    pending = seen;
    Duration patience = change.patience(folders);
    if (seen.due(patience).isAfter(now)) {
      return Duration.between(now, seen.due(patience));
    }
    // Files that come during the load may be the rest of an overwrite.
    boolean mayGrow =
        change == Change.ADDED || !seen.intact().plus(RESTLESS).plus(patience).isAfter(now);
    return load(table, listing, mayGrow) ? null : Duration.ZERO;
  }

  @Override
  public void close() {
    if (held != null) {
      held.load().close();
    }
  }

  /** Returns false if the files changed under it. */
  private boolean load(HiveTable table, Listing listing, boolean mayGrow) {
    Load load = new Load(spec, room);
    Load dropped = load;
    try {
      Dimension dimension = load.read(table, listing.splits());
      if (!isStill(table, listing, mayGrow)) {
        return false;
      }
      publish.accept(dimension);
      dropped = held == null ? null : held.load();
      held = new Held(listing, load);
      pending = null;
      return true;
    } catch (RuntimeException e) {
      if (!Thread.currentThread().isInterrupted() && !isStill(table, listing, true)) {
        return false;
      }
      throw e;
    } finally {
      if (dropped != null) {
        dropped.close();
      }
    }
  }

  private boolean isStill(HiveTable table, Listing listing, boolean mayGrow) {
    Listing after = Listing.of(table, spec.partitions());
    return after.includes(listing) && (mayGrow || listing.includes(after));
  }

  private Change change(Listing before, Listing after, HiveTable table) {
    if (after.includes(before) && !before.splits().isEmpty()) {
      return Change.ADDED;
    }
    Set<PartitionValues> filled = after.filled();
    Comparator<PartitionValues> order = Listing.order(table);
    for (PartitionValues gone : Sets.difference(before.filled(), filled)) {
      boolean superseded =
          spec.partitions() == JoinSpec.Partitions.LATEST
              && filled.stream().anyMatch(latest -> order.compare(latest, gone) > 0);
      if (!superseded) {
        return Change.EMPTIED;
      }
    }
    return Change.REPLACED;
  }

  /** With no copy to compare with, a partition without files was emptied if that was lately. */
  private static Change firstChange(Listing listing, Folders folders, Instant now) {
    Set<PartitionValues> filled = listing.filled();
    Instant lately = now.minus(Change.EMPTIED.patience(folders));
    return folders.modified().entrySet().stream()
            .anyMatch(
                folder -> !filled.contains(folder.getKey()) && folder.getValue().isAfter(lately))
        ? Change.EMPTIED
        : Change.REPLACED;
  }

  /** So a job starts at once on a table that has stood still. */
  private static Instant lastWrite(Listing listing, Folders folders) {
    return Stream.concat(
            listing.splits().stream().map(split -> Instant.ofEpochMilli(split.modified())),
            folders.modified().values().stream())
        .max(naturalOrder())
        .orElse(Instant.EPOCH);
  }
}
