package io.hiveingestion.faults;

import io.hiveingestion.faults.Event.Kind;
import java.time.Duration;
import java.time.Instant;
import java.util.Iterator;
import java.util.Random;
import java.util.function.LongFunction;
import java.util.stream.LongStream;

/** Endless series of events, numbered from 0. */
final class Events {
  private static final double BAD_SHARE = 0.01;
  private static final int MAX_LATENESS_IN_DELAYS = 20;

  private Events() {}

  /** Time moves by a step with each event. All but the late ones are within the delay of it. */
  static Iterator<Event> flowing(
      Random random, Instant start, Duration step, Duration maxDelay, double lateShare) {
    return numbered(id -> {
      double draw = random.nextDouble();
      Kind kind =
          draw < BAD_SHARE ? Kind.BAD : draw < BAD_SHARE + lateShare ? Kind.LATE : Kind.ON_TIME;
      long delay = maxDelay.toMillis();
      long behind =
          kind == Kind.LATE
              ? random.nextLong(delay, delay * MAX_LATENESS_IN_DELAYS)
              : random.nextLong(delay);
      long sinceStart = Math.max(0, step.multipliedBy(id).toMillis() - behind);
      return new Event(id, start.plusMillis(sinceStart), kind);
    });
  }

  /** In no order at all, and none of them bad. */
  static Iterator<Event> scattered(Random random, Instant start, Duration span) {
    return numbered(
        id -> new Event(id, start.plusMillis(random.nextLong(span.toMillis())), Kind.LATE));
  }

  private static Iterator<Event> numbered(LongFunction<Event> event) {
    return LongStream.iterate(0, id -> id + 1).mapToObj(event).iterator();
  }
}
