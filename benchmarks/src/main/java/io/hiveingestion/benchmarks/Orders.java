package io.hiveingestion.benchmarks;

import java.time.Duration;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Small JSON orders of a million users, over six hours and a few seconds out of order. */
final class Orders implements Workload {
  private static final long SEED = 1;
  private static final int USERS = 1_000_000;
  private static final int MAX_CENTS = 100_000;
  private static final LocalDateTime START = LocalDateTime.of(2020, 6, 29, 21, 0);
  private static final int DISORDER_MILLIS = 3_000;
  private static final long SPAN_MILLIS = Duration.ofHours(6).toMillis() - DISORDER_MILLIS;
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSS");

  @Override
  public String name() {
    return "orders";
  }

  @Override
  public long fullSize() {
    return 30_000_000;
  }

  @Override
  public Stream<String> messages(long count) {
    Random random = new Random(SEED);
    return LongStream.range(0, count).mapToObj(i -> order(i * SPAN_MILLIS / count, random));
  }

  private static String order(long millis, Random random) {
    LocalDateTime time = START.plus(millis + random.nextInt(DISORDER_MILLIS), ChronoUnit.MILLIS);
    return "{\"user_id\":\"u"
        + random.nextInt(USERS)
        + "\",\"order_amount\":"
        + random.nextInt(MAX_CENTS) / 100.0
        + ",\"log_ts\":\""
        + TIME.format(time)
        + "\"}";
  }
}
