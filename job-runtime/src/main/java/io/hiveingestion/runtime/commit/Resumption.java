package io.hiveingestion.runtime.commit;

import static java.util.Objects.requireNonNullElse;

import io.hiveingestion.crds.check.InvalidSpecException;
import io.hiveingestion.crds.check.ResourceFile;
import io.hiveingestion.crds.spec.StartFrom;
import io.hiveingestion.crds.status.Failure;
import io.hiveingestion.runtime.IngestionException;
import io.hiveingestion.runtime.source.KafkaCluster;
import io.hiveingestion.runtime.source.KafkaSettings;
import io.hiveingestion.runtime.source.Positions;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** Decides where a stream's launch or attempt reads on from. */
public final class Resumption {
  private final ResourceFile resource;
  private final KafkaSettings settings;
  private final KafkaCluster kafka;
  private final Positions ends;

  public Resumption(ResourceFile resource, KafkaCluster kafka, Positions ends) {
    this.resource = resource;
    this.settings = KafkaSettings.of(resource.spec());
    this.kafka = kafka;
    this.ends = ends;
  }

  public Entry.State after(Optional<Entry> last, BooleanSupplier tableHasData) {
    Entry.State state = last.map(Entry::state).orElse(Entry.State.EMPTY).inZoneOf(resource.spec());
    Entry.Stream stream = state.stream();
    if (stream == null) {
      return state.with(new Entry.Stream(settings.subscription(), start(tableHasData), null));
    }
    if (!stream.subscription().equals(settings.subscription())) {
      requireOwner(resource, last.orElseThrow());
    }
    return state.with(
        new Entry.Stream(
            settings.subscription(), positions(stream.positions()), stream.completeThrough()));
  }

  /** Only a stream's own resource may turn its table to other ends. */
  public static void requireOwner(ResourceFile resource, Entry last) {
    if (last.state().stream() != null && !last.writer().resource().equals(resource.name())) {
      throw IngestionException.of(
          Failure.Reason.TABLE_MISMATCH,
          "The table belongs to the ingestion '%s', which reads %s. Name another table, or take that name to change its source."
              .formatted(last.writer().resource(), last.stream().subscription()));
    }
  }

  private Positions start(BooleanSupplier tableHasData) {
    String startFrom = settings.spec().startFrom();
    if (startFrom == null && tableHasData.getAsBoolean()) {
      throw new InvalidSpecException(
          "spec.source.kafka.startFrom",
          "is missing, and the table already has data, which reading from the start could double. Say where to begin: earliest, latest or a time.");
    }
    return kafka.starts(
        ends, StartFrom.parse(requireNonNullElse(startFrom, "earliest"), resource.spec().zone()));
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
