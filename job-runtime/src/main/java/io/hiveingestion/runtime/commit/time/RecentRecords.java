package io.hiveingestion.runtime.commit.time;

import com.google.common.collect.Lists;
import io.hiveingestion.crds.spec.DeadLettersSpec;
import io.hiveingestion.crds.status.Counts;
import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The records and the dead letters of the last five minutes. */
public record RecentRecords(List<Tally> tallies) implements Serializable {
  public static final RecentRecords NONE = new RecentRecords(List.of());

  private static final long SPAN = Duration.ofMinutes(5).toMillis();
  private static final long STEP = Duration.ofSeconds(30).toMillis();

  public record Tally(long from, long records, long deadLetters) implements Serializable {
    private Tally plus(Tally other) {
      return new Tally(from, records + other.records, deadLetters + other.deadLetters);
    }
  }

  public RecentRecords plus(Counts counts, long now) {
    Map<Long, Tally> byStep = new TreeMap<>();
    Stream.concat(
            recent(now),
            Stream.of(new Tally(now - now % STEP, counts.records(), counts.deadLetters())))
        .filter(tally -> tally.records() > 0)
        .forEach(tally -> byStep.merge(tally.from(), tally, Tally::plus));
    return new RecentRecords(List.copyOf(byStep.values()));
  }

  /** They are taken to be the latest. */
  RecentRecords withDeadLettersAtMost(long most) {
    Deque<Tally> kept = new ArrayDeque<>();
    long left = most;
    for (Tally tally : Lists.reverse(tallies)) {
      long letters = Math.min(left, tally.deadLetters());
      kept.addFirst(new Tally(tally.from(), tally.records(), letters));
      left -= letters;
    }
    return new RecentRecords(List.copyOf(kept));
  }

  /** Their sum, if too many of them are dead letters for time to go on. */
  public Optional<Tally> over(DeadLettersSpec limit, long now) {
    return recent(now)
        .reduce(Tally::plus)
        .filter(sum -> limit.exceededBy(sum.deadLetters(), sum.records()));
  }

  private Stream<Tally> recent(long now) {
    return tallies.stream().filter(tally -> tally.from() + STEP + SPAN > now);
  }
}
