package io.hiveingestion.runtime.source;

import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import org.apache.kafka.common.TopicPartition;

/**
 * A place in each partition of some topics, with the ids that tell a topic or a cluster from its
 * namesake.
 */
public record Positions(String clusterId, Map<String, Topic> topics) implements Serializable {
  public record Topic(String id, Map<Integer, Long> offsets) implements Serializable {}

  /** A partition that is not listed is new, and is read from its first record. */
  public long offset(TopicPartition partition) {
    Topic topic = topics.get(partition.topic());
    return topic == null ? 0 : topic.offsets().getOrDefault(partition.partition(), 0L);
  }

  public Map<TopicPartition, Long> byPartition() {
    Map<TopicPartition, Long> offsets = new HashMap<>();
    topics.forEach(
        (name, topic) ->
            topic
                .offsets()
                .forEach(
                    (partition, offset) ->
                        offsets.put(new TopicPartition(name, partition), offset)));
    return offsets;
  }

  /** The same partitions, at other offsets. */
  public Positions at(ToLongFunction<TopicPartition> offset) {
    Map<String, Topic> moved = new TreeMap<>();
    topics.forEach(
        (name, topic) -> {
          Map<Integer, Long> offsets = new TreeMap<>();
          topic
              .offsets()
              .keySet()
              .forEach(
                  partition ->
                      offsets.put(
                          partition, offset.applyAsLong(new TopicPartition(name, partition))));
          moved.put(name, new Topic(topic.id(), offsets));
        });
    return new Positions(clusterId, moved);
  }

  /**
   * These, and what only the other has: a broker that is behind may not know of a partition yet.
   */
  public Positions withRestOf(Positions other) {
    Map<String, Topic> all = new TreeMap<>(other.topics);
    topics.forEach(
        (name, topic) -> {
          Map<Integer, Long> offsets =
              new TreeMap<>(
                  differsIn(name, other) ? Map.of() : all.getOrDefault(name, topic).offsets());
          offsets.putAll(topic.offsets());
          all.put(name, new Topic(topic.id(), offsets));
        });
    return new Positions(clusterId, all);
  }

  /** Whether both have a topic of this name, and it is not the same one. */
  public boolean differsIn(String topic, Positions other) {
    Topic ours = topics.get(topic);
    Topic theirs = other.topics.get(topic);
    return ours != null && theirs != null && !ours.id().equals(theirs.id());
  }
}
