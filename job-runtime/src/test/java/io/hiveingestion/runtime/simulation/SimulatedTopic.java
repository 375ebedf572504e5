package io.hiveingestion.runtime.simulation;

import io.hiveingestion.crds.spec.StartFrom;
import io.hiveingestion.runtime.hive.PartitionValues;
import io.hiveingestion.runtime.source.Brokers;
import io.hiveingestion.runtime.source.Positions;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.LongSupplier;
import org.apache.kafka.common.TopicPartition;

/** Two Kafka partitions whose records arrive as the clock goes on. */
final class SimulatedTopic implements Brokers {
  static final List<TopicPartition> PARTITIONS =
      List.of(new TopicPartition("test", 0), new TopicPartition("test", 1));
  static final long MINUTE = 60_000;

  /**
   * All but the late ones are out of order by less than maxDelay, or come from a clock that is
   * ahead.
   */
  record Message(int id, long arrival, long eventTime, boolean late, PartitionValues partition) {}

  final List<Message> all = new ArrayList<>();

  private final Map<TopicPartition, List<Message>> messages = new HashMap<>();
  private final LongSupplier clock;

  SimulatedTopic(Random random, LongSupplier clock, long from, long until) {
    this.clock = clock;
    for (TopicPartition partition : PARTITIONS) {
      messages.put(partition, new ArrayList<>());
      for (long arrival = from + random.nextLong(10 * MINUTE);
          arrival < until;
          arrival += random.nextLong(20 * MINUTE)) {
        boolean late = random.nextInt(8) == 0;
        boolean wrongClock = messages.get(partition).size() % 3 == 1 && random.nextInt(4) == 0;
        long eventTime =
            wrongClock
                ? arrival + random.nextLong(90 * MINUTE)
                : arrival - random.nextLong(late ? 120 * MINUTE : MINUTE);
        String time = Instant.ofEpochMilli(eventTime).toString();
        all.add(
            new Message(
                all.size(),
                arrival,
                eventTime,
                late,
                new PartitionValues(List.of(time.substring(0, 10), time.substring(11, 13)))));
        messages.get(partition).add(all.getLast());
      }
    }
  }

  List<Message> arrived(TopicPartition partition) {
    return messages.get(partition).stream()
        .filter(message -> message.arrival() <= clock.getAsLong())
        .toList();
  }

  @Override
  public Positions ends() {
    return new Positions(
            "cluster",
            Map.of(
                "test",
                new Positions.Topic(
                    "id", Map.of(0, Positions.Place.FIRST, 1, Positions.Place.FIRST))))
        .at(partition -> new Positions.Place(arrived(partition).size(), null));
  }

  @Override
  public Positions highWatermarks() {
    return ends();
  }

  @Override
  public Positions starts(Positions ends, StartFrom from) {
    return ends.at(partition -> Positions.Place.FIRST);
  }

  @Override
  public void announce(Map<TopicPartition, Long> offsets) {}
}
