package io.hiveingestion.faults;

import static java.util.stream.Collectors.groupingBy;

import com.google.common.collect.EvictingQueue;
import io.hiveingestion.faults.Event.Kind;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;

/** Holds what readers saw against what was sent, and throws a {@link Violation} if they differ. */
final class Ledger {
  /** The fingerprint stands for the row's values. */
  record Row(long id, long fingerprint) {}

  private static final String DEAD_LETTERS = "the dead letters";

  /** Enough to hold all the records from which the product takes its Kafka partitions' times. */
  private static final int LATEST_EVENTS = 64 * Feed.KAFKA_PARTITIONS;

  private final Partitioning partitioning;
  private final NavigableMap<String, List<Event>> good = new TreeMap<>();
  private final List<Event> bad = new ArrayList<>();
  private final Queue<Instant> latestTimes = EvictingQueue.create(LATEST_EVENTS);
  private final Map<Long, Row> seen = new HashMap<>();
  private final Set<String> finished = new HashSet<>();

  Ledger(Partitioning partitioning) {
    this.partitioning = partitioning;
  }

  /** To be told before Kafka is. */
  synchronized void sending(Event event) {
    String partition = partitioning.nameAt(event.time());
    if (event.kind() == Kind.ON_TIME) {
      if (finished.contains(partition)) {
        throw new Violation("%s had _SUCCESS before record %d was sent.", partition, event.id());
      }
      latestTimes.add(event.time());
    }
    (event.kind() == Kind.BAD ? bad : good.computeIfAbsent(partition, name -> new ArrayList<>()))
        .add(event);
  }

  /** The marker must have been looked for before the rows were read. */
  synchronized void sawPartition(String partition, boolean hasSuccess, List<Row> rows) {
    if (hasSuccess) {
      finished.add(partition);
    } else if (finished.contains(partition)) {
      throw new Violation("%s has lost its _SUCCESS.", partition);
    }
    for (Event missing : compare(partition, good.getOrDefault(partition, List.of()), rows)) {
      if (hasSuccess && missing.kind() == Kind.ON_TIME) {
        throw new Violation("%s has _SUCCESS, but not record %d.", partition, missing.id());
      }
    }
  }

  synchronized void sawDeadLetters(List<Row> rows) {
    compare(DEAD_LETTERS, bad, rows);
  }

  synchronized void requireNoneLost() {
    good.forEach(this::requireSeen);
    requireSeen(DEAD_LETTERS, bad);
  }

  /** For when the job has read all that was sent. */
  synchronized void requireDueFinished(Duration maxDelay) {
    if (latestTimes.isEmpty()) {
      return;
    }
    String firstNotDue = partitioning.nameAt(Collections.min(latestTimes).minus(maxDelay));
    for (String partition : good.headMap(firstNotDue).keySet()) {
      if (!finished.contains(partition)) {
        throw new Violation("%s is due, but has no _SUCCESS.", partition);
      }
    }
  }

  /** Those for which a good record was sent, oldest first. */
  synchronized List<String> partitions() {
    return List.copyOf(good.keySet());
  }

  /** Those in which no reader has seen {@code _SUCCESS}, oldest first. */
  synchronized List<String> unfinished() {
    return good.keySet().stream().filter(partition -> !finished.contains(partition)).toList();
  }

  synchronized Set<String> finished() {
    return Set.copyOf(finished);
  }

  synchronized long count(Kind kind) {
    return kind == Kind.BAD
        ? bad.size()
        : good.values().stream().flatMap(List::stream).filter(each -> each.kind() == kind).count();
  }

  /** Returns the events that have not arrived yet. */
  private List<Event> compare(String place, List<Event> sent, List<Row> rows) {
    Map<Long, List<Row>> unclaimed = rows.stream().collect(groupingBy(Row::id));
    List<Event> missing = new ArrayList<>();
    for (Event event : sent) {
      List<Row> found = unclaimed.remove(event.id());
      if (found != null) {
        requireOneAndUnchanged(place, found);
      } else if (seen.containsKey(event.id())) {
        throw new Violation("Record %d was in %s, and is gone.", event.id(), place);
      } else {
        missing.add(event);
      }
    }
    if (!unclaimed.isEmpty()) {
      throw new Violation(
          "Record %d does not belong in %s.", Collections.min(unclaimed.keySet()), place);
    }
    return missing;
  }

  private void requireOneAndUnchanged(String place, List<Row> found) {
    Row row = found.getFirst();
    if (found.size() > 1) {
      throw new Violation("Record %d is in %s %d times.", row.id(), place, found.size());
    }
    if (!seen.computeIfAbsent(row.id(), id -> row).equals(row)) {
      throw new Violation("The values of record %d in %s have changed.", row.id(), place);
    }
  }

  private void requireSeen(String place, List<Event> sent) {
    for (Event event : sent) {
      if (!seen.containsKey(event.id())) {
        throw new Violation("Record %d is lost: it is not in %s.", event.id(), place);
      }
    }
  }
}
