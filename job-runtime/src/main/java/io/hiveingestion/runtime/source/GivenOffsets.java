package io.hiveingestion.runtime.source;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.common.TopicPartition;

/** Offsets to start from that a user or a consumer group gives, held against what Kafka has. */
record GivenOffsets(Positions first, Positions last) {
  private static final int MOST_NAMED = 10;

  /** Throws IllegalArgumentException with the cause and the cure. */
  Positions ofSpec(Map<String, Map<String, Long>> byTopicAndPartition) {
    Map<TopicPartition, Long> offsets = new HashMap<>();
    byTopicAndPartition.forEach((topic, partitions) ->
        partitions.forEach((number, offset) ->
            offsets.put(new TopicPartition(topic, Integer.parseInt(number)), offset)));
    List<String> faults = new ArrayList<>();
    describe(
        Sets.difference(offsets.keySet(), partitions()).stream()
            .map(String::valueOf)
            .sorted()
            .toList(),
        "names %s, which the topics of the spec do not have. Remove or correct that.",
        faults);
    describe(missing(offsets), "has no offset for %s. Give one for each partition.", faults);
    describe(outOfRange(offsets), "is out of range for %s. Give an offset in the range.", faults);
    return unless(faults, "", offsets);
  }

  /** Throws IllegalArgumentException with the cause and the cure. */
  Positions ofGroup(String group, Map<TopicPartition, Long> offsets) {
    List<String> faults = new ArrayList<>();
    describe(
        missing(offsets),
        "has no offset for %s. Set groupId to the old job's group, or give startOffsets instead.",
        faults);
    describe(
        outOfRange(offsets),
        "is out of range for %s. Give startOffsets, or another startFrom, to accept the gap.",
        faults);
    return unless(faults, "is group, and the group '%s' ".formatted(group), offsets);
  }

  private Set<TopicPartition> partitions() {
    return last.byPartition().keySet();
  }

  private List<TopicPartition> missing(Map<TopicPartition, Long> offsets) {
    return partitions().stream().filter(partition -> !offsets.containsKey(partition)).toList();
  }

  private List<String> outOfRange(Map<TopicPartition, Long> offsets) {
    List<String> found = new ArrayList<>();
    for (TopicPartition partition : partitions()) {
      Long offset = offsets.get(partition);
      if (offset != null && (offset < first.offset(partition) || offset > last.offset(partition))) {
        found.add(
            "%s (at %d, where Kafka holds %d to %d)"
                .formatted(partition, offset, first.offset(partition), last.offset(partition)));
      }
    }
    return found;
  }

  private static void describe(List<?> culprits, String fault, List<String> faults) {
    if (!culprits.isEmpty()) {
      int more = culprits.size() - MOST_NAMED;
      faults.add(
          fault.formatted(
              String.join(", ", culprits.stream().limit(MOST_NAMED).map(String::valueOf).toList())
                  + (more > 0 ? " and " + more + " more" : "")));
    }
  }

  private Positions unless(List<String> faults, String subject, Map<TopicPartition, Long> offsets) {
    if (!faults.isEmpty()) {
      throw new IllegalArgumentException(subject + String.join(" It ", faults));
    }
    return last.at(partition -> new Positions.Place(requireNonNull(offsets.get(partition)), null));
  }
}
