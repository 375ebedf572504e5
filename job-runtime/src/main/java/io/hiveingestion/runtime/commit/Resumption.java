package io.hiveingestion.runtime.commit;

import static java.util.Objects.requireNonNullElse;

import io.hiveingestion.crds.check.InvalidSpecException;
import io.hiveingestion.crds.check.ResourceFile;
import io.hiveingestion.crds.spec.StartFrom;
import io.hiveingestion.crds.status.Counts;
import io.hiveingestion.crds.status.Failure;
import io.hiveingestion.runtime.IngestionException;
import io.hiveingestion.runtime.source.KafkaCluster;
import io.hiveingestion.runtime.source.KafkaSettings;
import io.hiveingestion.runtime.source.Positions;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** Decides where a launch or an attempt reads on from. */
public final class Resumption {
  private final ResourceFile resource;
  private final KafkaCluster kafka;
  private final Positions ends;
  private final String subscription;
  private final @Nullable String timeZone;

  public Resumption(ResourceFile resource, KafkaCluster kafka, Positions ends) {
    this.resource = resource;
    this.kafka = kafka;
    this.ends = ends;
    this.subscription = KafkaSettings.of(resource.spec()).subscription();
    this.timeZone =
        resource.spec().sink().partitionedByTime() ? resource.spec().zone().getId() : null;
  }

  /** For a table that has no log. */
  public Entry.State first(boolean tableHasData) {
    String startFrom = KafkaSettings.of(resource.spec()).spec().startFrom();
    if (startFrom == null && tableHasData) {
      throw new InvalidSpecException(
          "spec.source.kafka.startFrom",
          "is missing, and the table already has data, which reading from the start could double. Say where to begin: earliest, latest or a time.");
    }
    StartFrom from =
        StartFrom.parse(requireNonNullElse(startFrom, "earliest"), resource.spec().zone());
    return new Entry.State(
        subscription, kafka.starts(ends, from), Counts.NONE, timeZone, null, null);
  }

  public Entry.State after(Entry last) {
    Entry.State state = last.state();
    if (!last.writer().resource().equals(resource.name())
        && !state.subscription().equals(subscription)) {
      throw IngestionException.of(
          Failure.Reason.TABLE_MISMATCH,
          "The table belongs to the ingestion '%s', which reads %s. Name another table, or take that name to change its topics."
              .formatted(last.writer().resource(), state.subscription()));
    }
    if (state.timeZone() != null
        && !ZoneId.of(state.timeZone()).getRules().equals(resource.spec().zone().getRules())) {
      throw new InvalidSpecException(
          "spec.timeZone",
          "cannot change, since the table's partitions are in %s. Set it back, or name a new table."
              .formatted(state.timeZone()));
    }
    return new Entry.State(
        subscription,
        positions(state.positions()),
        state.counts(),
        timeZone,
        state.lastCommit(),
        state.completeThrough());
  }

  /** A topic that left the spec keeps its place, in case it comes back. */
  private Positions positions(Positions logged) {
    if (!logged.clusterId().equals(ends.clusterId())) {
      throw IngestionException.of(
          Failure.Reason.SOURCE_CHANGED,
          "The table was read from the Kafka cluster %s, and this is %s, where its offsets mean nothing. Correct spec.source.kafka.bootstrapServers, or name a new table."
              .formatted(logged.clusterId(), ends.clusterId()));
    }
    Positions earliest = kafka.starts(ends, new StartFrom.Earliest());
    return ends.at(
            partition -> {
              if (!logged.topics().containsKey(partition.topic())) {
                return earliest.offset(partition);
              }
              return logged.differsIn(partition.topic(), ends) ? 0 : logged.offset(partition);
            })
        .withRestOf(logged);
  }
}
