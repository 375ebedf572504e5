package io.hiveingestion.runtime.commit.stream;

import io.hiveingestion.crds.check.InvalidSpecException;
import io.hiveingestion.crds.check.ResourceFile;
import io.hiveingestion.crds.spec.KafkaSpec;
import io.hiveingestion.crds.spec.ResetSpec;
import io.hiveingestion.crds.spec.StartFrom;
import io.hiveingestion.crds.spec.StartSpec;
import io.hiveingestion.crds.status.Failure;
import io.hiveingestion.runtime.IngestionException;
import io.hiveingestion.runtime.commit.Entry;
import io.hiveingestion.runtime.commit.FoundTable;
import io.hiveingestion.runtime.commit.Ledger;
import io.hiveingestion.runtime.commit.StreamState;
import io.hiveingestion.runtime.commit.time.Timeline;
import io.hiveingestion.runtime.source.Brokers;
import io.hiveingestion.runtime.source.KafkaSettings;
import io.hiveingestion.runtime.source.Positions;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;

/** Decides where a stream's launch or attempt reads on from. */
public final class Resumption {
  private final ResourceFile resource;
  private final KafkaSettings settings;
  private final Brokers kafka;
  private final Positions ends;

  public Resumption(ResourceFile resource, Brokers kafka) {
    this.resource = resource;
    this.settings = KafkaSettings.of(resource.spec());
    this.kafka = kafka;
    this.ends = kafka.ends();
  }

  /** For a launch. */
  public Entry.State after(Optional<Entry> last, FoundTable table) {
    Entry.State state = stateIn(last, resource);
    StreamState before = state.stream();
    StreamState stream = before == null ? begin(table) : goOn(last.orElseThrow());
    if ((before == null || !before.resets().equals(stream.resets())) && table.hasDeadLetters()) {
      state =
          state.with(
              state
                  .deadLetters()
                  .plusReread(stream.positions(), before == null ? ends : before.positions()));
    }
    return state.with(stream);
  }

  /** For an attempt, whose launch has made an entry. */
  public Entry.State after(Entry last) {
    return last.state().with(goOn(last));
  }

  /** For a batch job's launch. */
  public static Entry.State ofBatch(ResourceFile resource, Optional<Entry> last) {
    last.ifPresent(entry -> requireOwner(resource, entry));
    return stateIn(last, resource);
  }

  /** Throws what a launch would. The table of dead letters need not be there yet. */
  public void check(Optional<Entry> last, FoundTable table) {
    Entry.State state = stateIn(last, resource);
    if (state.stream() == null) {
      firstPlace(table);
    } else {
      goOn(last.orElseThrow());
    }
  }

  /** Throws what a launch would, for a table that is not there yet. */
  public void checkStart() {
    starts(settings.spec(), KafkaSpec.PATH);
  }

  private static Entry.State stateIn(Optional<Entry> last, ResourceFile resource) {
    return last.map(Entry::state).orElse(Entry.State.EMPTY).inZoneOf(resource.spec());
  }

  /** Only a stream's own resource may turn its table to other ends. */
  private static void requireOwner(ResourceFile resource, Entry last) {
    if (last.state().stream() != null && !last.writer().resource().equals(resource.name())) {
      throw IngestionException.of(
          Failure.Reason.TABLE_MISMATCH,
          "The table belongs to the ingestion '%s', which reads %s. Name another table, or take that name to change its source."
              .formatted(last.writer().resource(), last.stream().subscription()));
    }
  }

  private Positions firstPlace(FoundTable table) {
    KafkaSpec spec = settings.spec();
    if (spec.startFrom() == null && spec.startOffsets().isEmpty() && table.hasData()) {
      throw new InvalidSpecException(
          KafkaSpec.PATH + ".startFrom",
          "is missing, and the table already has data, which reading from the start could double. Say where to begin: group, earliest, latest or a time; or give startOffsets.");
    }
    return starts(spec, KafkaSpec.PATH);
  }

  private StreamState begin(FoundTable table) {
    Positions start = firstPlace(table);
    return new StreamState(
        settings.subscription(),
        withOurReset(Set.of()),
        start,
        Ledger.NONE.jump(start.sum()),
        Timeline.NONE,
        table.leftOpen(resource.spec().zone()),
        List.of());
  }

  private StreamState goOn(Entry last) {
    StreamState stream = last.stream();
    if (!stream.subscription().equals(settings.subscription())) {
      requireOwner(resource, last);
    }
    Positions logged = stream.positions();
    ResetSpec reset = settings.spec().reset();
    Positions positions =
        reset == null || stream.resets().contains(reset.id())
            ? resumed(logged)
            : starts(reset, KafkaSpec.PATH + ".reset");
    if (logged.clusterId().equals(ends.clusterId())) {
      // A topic that left the spec keeps its place, in case it comes back.
      positions = positions.withRestOf(logged);
    }
    return new StreamState(
        settings.subscription(),
        withOurReset(stream.resets()),
        positions,
        stream.ledger().jump(positions.sum() - logged.sum()),
        stream.timeline().without(jumped(logged, positions)),
        stream.open(),
        stream.retired());
  }

  private Positions resumed(Positions logged) {
    if (!logged.clusterId().equals(ends.clusterId())) {
      throw IngestionException.of(
          Failure.Reason.SOURCE_CHANGED,
          "The table was read from the Kafka cluster %s, and this is %s, where its offsets mean nothing. Correct spec.source.kafka.bootstrapServers, or say where to go on with spec.source.kafka.reset."
              .formatted(logged.clusterId(), ends.clusterId()));
    }
    Positions earliest = kafka.starts(ends, new StartFrom.Earliest());
    return ends.at(partition -> {
      if (!logged.topics().containsKey(partition.topic())) {
        return earliest.place(partition);
      }
      return logged.differsIn(partition.topic(), ends)
          ? Positions.Place.FIRST
          : logged.place(partition);
    });
  }

  private Positions starts(StartSpec spec, String path) {
    StartFrom from = StartFrom.of(spec, resource.spec().zone()).orElseGet(StartFrom.Earliest::new);
    try {
      return kafka.starts(ends, from);
    } catch (IllegalArgumentException e) {
      throw new InvalidSpecException(
          path + (from instanceof StartFrom.Offsets ? ".startOffsets" : ".startFrom"),
          String.valueOf(e.getMessage()));
    }
  }

  private Set<String> withOurReset(Set<String> applied) {
    Set<String> all = new TreeSet<>(applied);
    Stream.ofNullable(settings.spec().reset()).map(ResetSpec::id).forEach(all::add);
    return all;
  }

  private static Set<String> jumped(Positions from, Positions to) {
    return from.byPartition().keySet().stream()
        .filter(partition ->
            from.differsIn(partition.topic(), to) || from.offset(partition) != to.offset(partition))
        .map(TopicPartition::toString)
        .collect(Collectors.toSet());
  }
}
