package io.hiveingestion.runtime.source;

import com.google.common.base.Throwables;
import com.google.common.collect.Maps;
import io.hiveingestion.runtime.IngestionException;
import io.hiveingestion.runtime.row.Plural;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.GroupIdNotFoundException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The group of {@code groupId}: where an old job stopped, and where lag tools look. */
final class ConsumerGroup {
  private static final Logger LOG = LoggerFactory.getLogger(ConsumerGroup.class);

  private final String id;
  private final Admin admin;
  private final KafkaErrors errors;
  private Future<?> update = CompletableFuture.completedFuture(null);
  private volatile boolean failing;

  ConsumerGroup(String id, Admin admin, KafkaErrors errors) {
    this.id = id;
    this.admin = admin;
    this.errors = errors;
  }

  /** Throws IllegalArgumentException, with the cause and the cure, if they may still move. */
  Map<TopicPartition, Long> offsets() {
    OptionalInt members = members();
    if (members.orElse(0) > 0) {
      throw new IllegalArgumentException(
          "is group, and the group '%s' still has %s, so its offsets may move. Stop the old job first."
              .formatted(id, Plural.of(members.getAsInt(), "member")));
    }
    Map<TopicPartition, OffsetAndMetadata> offsets =
        Maps.filterValues(
            errors.await(admin.listConsumerGroupOffsets(id).partitionsToOffsetAndMetadata()),
            Objects::nonNull);
    if (members.isEmpty() && !offsets.isEmpty()) {
      throw new IllegalArgumentException(
          "is group, and '%s' is a group of another kind, such as Kafka Streams', which may still be running. Give startOffsets instead."
              .formatted(id));
    }
    return Maps.transformValues(offsets, OffsetAndMetadata::offset);
  }

  void announce(Map<TopicPartition, Long> offsets) {
    if (!offsets.isEmpty()) {
      update =
          admin
              .alterConsumerGroupOffsets(
                  id, Map.copyOf(Maps.transformValues(offsets, OffsetAndMetadata::new)))
              .all()
              .whenComplete((_, error) -> warnOnce(error));
    }
  }

  boolean isBeingTold() {
    return !update.isDone();
  }

  /** Empty if Kafka has no group of consumers by this name. */
  private OptionalInt members() {
    try {
      return OptionalInt.of(
          errors.await(admin.describeConsumerGroups(List.of(id)).all()).values().stream()
              .mapToInt(description -> description.members().size())
              .sum());
    } catch (IngestionException e) {
      if (Throwables.getRootCause(e) instanceof GroupIdNotFoundException) {
        return OptionalInt.empty();
      }
      throw e;
    }
  }

  private void warnOnce(@Nullable Throwable error) {
    if (error != null && !failing) {
      LOG.warn(
          "The group {} is not told the offsets, so lag tools are behind ({}). It must have no members, and this client needs Read on it. See spec.source.kafka.groupId.",
          id,
          IngestionException.describe(error));
    }
    failing = error != null;
  }
}
