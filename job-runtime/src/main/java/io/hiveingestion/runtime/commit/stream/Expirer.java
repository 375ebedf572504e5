package io.hiveingestion.runtime.commit.stream;

import io.hiveingestion.crds.spec.Durations;
import io.hiveingestion.runtime.commit.Committer;
import io.hiveingestion.runtime.commit.Entry;
import io.hiveingestion.runtime.commit.OpenPartition;
import io.hiveingestion.runtime.commit.PartitionId;
import io.hiveingestion.runtime.commit.StreamState;
import io.hiveingestion.runtime.hive.Metastore;
import io.hiveingestion.runtime.hive.Storage;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;

/** Drops the days of dead letters that are past {@code retention}, with their files. */
public final class Expirer {
  private static final long LOOK_EVERY_MILLIS = Duration.ofMinutes(10).toMillis();

  private final Committer committer;
  private final Destination destination;
  private final DeadLetterDays days;
  private final DeadLetterFiles letters;

  /** Each day's dead letters are counted first, so that the log still accounts for all. */
  private final Chores<Entry.Removal, Long> counts;

  private Set<Entry.Removal> due = new LinkedHashSet<>();
  private long nextLook = Long.MIN_VALUE;

  public Expirer(
      Committer committer,
      Destination destination,
      Metastore metastore,
      Storage storage,
      DeadLetterFiles letters,
      Executor background) {
    this.committer = committer;
    this.destination = destination;
    this.days = new DeadLetterDays(destination.deadLetters().name(), metastore, storage);
    this.letters = letters;
    this.counts = new Chores<>(background);
  }

  /** Expires all that is due, and waits for it. */
  public void conclude(long now) {
    nextLook = Long.MIN_VALUE;
    do {
      step(now);
    } while (counts.await());
  }

  void step(long now) {
    Map<Entry.Removal, Long> counted = counts.collect(now);
    counted.keySet().retainAll(due);
    if (!counted.isEmpty()) {
      Entry.State state = committer.last().state();
      long expired = counted.values().stream().mapToLong(Long::longValue).sum();
      committer.commit(
          state.with(state.deadLetters().plusExpired(expired)),
          List.of(),
          List.of(),
          List.copyOf(counted.keySet()));
      due.removeAll(counted.keySet());
    }
    if (now >= nextLook && destination.spec().deadLetters().retention() != null) {
      due = expired(now);
      nextLook = now + LOOK_EVERY_MILLIS;
    }
    counts.startable(due, now).forEach(day -> counts.start(day, () -> letters.count(List.of(day))));
  }

  /** One that is still open must be finished first, whatever time the table is complete through. */
  boolean isExpired(PartitionId id, long now) {
    String retention = destination.spec().deadLetters().retention();
    return retention != null
        && id.table().equals(destination.deadLetters().name())
        && destination
            .endOf(id)
            .filter(end -> Duration.ofMillis(now - end).compareTo(Durations.parse(retention)) >= 0)
            .isPresent();
  }

  Optional<String> trouble() {
    return counts
        .firstFailure()
        .map(failure ->
            "Old dead letters cannot be expired, and are tried again. " + failure.getValue());
  }

  private Set<Entry.Removal> expired(long now) {
    StreamState stream = committer.last().state().stream();
    Map<PartitionId, OpenPartition> open = stream == null ? Map.of() : stream.openById();
    return new LinkedHashSet<>(
        days.list(open, day -> isExpired(day, now) && !open.containsKey(day), true));
  }
}
