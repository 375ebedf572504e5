package io.hiveingestion.runtime.source;

import java.io.Serializable;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.jspecify.annotations.Nullable;

/**
 * A place in each partition of some topics, with the ids that tell a topic or a cluster from its
 * namesake.
 */
public record Positions(String clusterId, Map<String, Topic> topics) implements Serializable {
  public record Topic(String id, Map<Integer, Place> partitions) implements Serializable {
    /** Before Kafka 2.8 it has none, and an upgrade gives it one. */
    private boolean hasId() {
      return !id.equals(Uuid.ZERO_UUID.toString());
    }
  }

  /**
   * By the leader epoch of the record before, Kafka can tell whether it has lost that record since.
   */
  public record Place(long offset, @Nullable Integer leaderEpoch) implements Serializable {
    public static final Place FIRST = new Place(0, null);

    static Place of(OffsetAndMetadata position) {
      return new Place(position.offset(), position.leaderEpoch().orElse(null));
    }

    OffsetAndMetadata toKafka() {
      return new OffsetAndMetadata(offset, Optional.ofNullable(leaderEpoch), "");
    }
  }

  /** A partition that is not listed is new, and is read from its first record. */
  public Place place(TopicPartition partition) {
    Topic topic = topics.get(partition.topic());
    return topic == null
        ? Place.FIRST
        : topic.partitions().getOrDefault(partition.partition(), Place.FIRST);
  }

  public long offset(TopicPartition partition) {
    return place(partition).offset();
  }

  /** In the order of topics and numbers. */
  public Map<TopicPartition, Long> byPartition() {
    Map<TopicPartition, Long> offsets =
        new TreeMap<>(
            Comparator.comparing(TopicPartition::topic)
                .thenComparingInt(TopicPartition::partition));
    topics.forEach((name, topic) ->
        topic
            .partitions()
            .forEach(
                (number, place) -> offsets.put(new TopicPartition(name, number), place.offset())));
    return offsets;
  }

  public long sum() {
    return byPartition().values().stream().mapToLong(Long::longValue).sum();
  }

  /** The same partitions, at other places. */
  public Positions at(Function<TopicPartition, Place> place) {
    Map<String, Topic> moved = new TreeMap<>();
    topics.forEach((name, topic) -> {
      Map<Integer, Place> places = new TreeMap<>();
      topic
          .partitions()
          .keySet()
          .forEach(number -> places.put(number, place.apply(new TopicPartition(name, number))));
      moved.put(name, new Topic(topic.id(), places));
    });
    return new Positions(clusterId, moved);
  }

  /**
   * These, and what only the other has: a broker that is behind may not know of a partition yet.
   */
  public Positions withRestOf(Positions other) {
    Map<String, Topic> all = new TreeMap<>(other.topics);
    topics.forEach((name, topic) -> {
      Map<Integer, Place> places =
          new TreeMap<>(
              differsIn(name, other) ? Map.of() : all.getOrDefault(name, topic).partitions());
      places.putAll(topic.partitions());
      all.put(name, new Topic(topic.id(), places));
    });
    return new Positions(clusterId, all);
  }

  /** Whether both have a topic of this name, and it is not the same one. */
  public boolean differsIn(String topic, Positions other) {
    Topic ours = topics.get(topic);
    Topic theirs = other.topics.get(topic);
    return ours != null
        && theirs != null
        && ours.hasId()
        && theirs.hasId()
        && !ours.id().equals(theirs.id());
  }
}
