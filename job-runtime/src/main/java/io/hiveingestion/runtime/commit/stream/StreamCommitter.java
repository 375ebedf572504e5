package io.hiveingestion.runtime.commit.stream;

import io.hiveingestion.crds.spec.Durations;
import io.hiveingestion.crds.status.Counts;
import io.hiveingestion.crds.status.Failure;
import io.hiveingestion.crds.status.Progress;
import io.hiveingestion.runtime.IngestionException;
import io.hiveingestion.runtime.commit.Committer;
import io.hiveingestion.runtime.commit.Entry;
import io.hiveingestion.runtime.commit.OpenPartition;
import io.hiveingestion.runtime.commit.RetiredFolder;
import io.hiveingestion.runtime.commit.StreamState;
import io.hiveingestion.runtime.commit.time.Backlog;
import io.hiveingestion.runtime.commit.time.Timeline;
import io.hiveingestion.runtime.hive.Metastore;
import io.hiveingestion.runtime.hive.Storage;
import io.hiveingestion.runtime.source.Brokers;
import io.hiveingestion.runtime.source.Positions;
import io.hiveingestion.runtime.write.StagedFile;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Commits the writers' reports for one attempt, and finishes the partitions that they complete. */
public final class StreamCommitter {
  private final Committer committer;
  private final Brokers kafka;
  private final Destination destination;
  private final Metastore metastore;
  private final Storage storage;
  private final InstantSource clock;
  private final long startedAt;
  private final Backlog backlog = new Backlog();
  private final UnknownFieldTally unknownFields = new UnknownFieldTally();
  private final Finisher finisher;
  private final Janitor janitor;
  private final Retrier retrier;
  private final Expirer expirer;
  private final ProgressProperties properties;
  private Positions ends;
  private @Nullable String heldBackBy;

  /** The executor runs merges, deletions and retries. */
  public StreamCommitter(
      Committer committer,
      Brokers kafka,
      Destination destination,
      Metastore metastore,
      Storage storage,
      DeadLetterFiles letters,
      Executor background,
      InstantSource clock) {
    this.committer = committer;
    this.kafka = kafka;
    this.destination = destination;
    this.metastore = metastore;
    this.storage = storage;
    this.clock = clock;
    this.startedAt = clock.millis();
    this.finisher = new Finisher(committer, destination, metastore, storage, background);
    this.janitor = new Janitor(metastore, storage, background);
    this.retrier = new Retrier(committer, destination, metastore, storage, letters, background);
    this.expirer = new Expirer(committer, destination, metastore, storage, letters, background);
    this.properties = new ProgressProperties(metastore, destination.shape());
    this.ends = kafka.highWatermarks();
    announce();
  }

  public void commit(List<Report> reports) {
    commit(reports, startedAt);
  }

  /**
   * The last commit of a run that stops when it has caught up. It waits until all that is due is
   * finished. Such runs are short, so a Kafka partition's silence counts across them.
   */
  public void conclude(List<Report> reports, long launchedAt) {
    do {
      retrier.step(clock.millis());
    } while (retrier.await());
    commit(reports, Long.MIN_VALUE);
    backlog.wasReadAt(launchedAt);
    tend();
    while (finisher.awaitMerges() || janitor.awaitDeletions()) {
      tend();
    }
    if (!retrier.isPending()) {
      expirer.conclude(clock.millis());
    }
    properties.show(committer.last(), clock.millis());
  }

  /** For between commits. Throws if Kafka or the log is not as this attempt found it. */
  public void check() {
    refresh();
    tend();
  }

  public Progress progress() {
    return StreamProgress.of(
        committer.last(),
        destination.spec(),
        ends,
        heldBackBy,
        retrier.trouble().or(finisher::trouble).or(janitor::trouble).or(expirer::trouble),
        retrier.shown(),
        unknownFields.shown(),
        clock.millis());
  }

  private void commit(List<Report> reports, long watchedSince) {
    // Before the ends are fetched, so that a pause here does not pass for silence.
    long now = clock.millis();
    Positions earlierEnds = ends;
    refresh();
    StreamState before = committer.last().stream();
    Advance.Result advanced =
        new Advance(committer.last(), reports, earlierEnds, ends, now)
            .result(destination.spec(), watchedSince, retrier.isPending());
    StreamState after = advanced.stream();
    if (!reports.isEmpty()) {
      List<StagedFile> files = reports.stream().flatMap(report -> report.files().stream()).toList();
      Routing routing = new Routing(files, before, destination, metastore, storage, now);
      committer.commit(
          state(after.with(routing.open(), after.retired()))
              .plus(
                  advanced.counts().plus(new Counts(0, 0, 0, 0, 0, 0, 0, routing.lateRows())), now),
          routing.moves(),
          List.of());
      announce();
    } else if (!after.timeline().completeMinute().equals(before.timeline().completeMinute())
        || !after.timeline().partitions().equals(before.timeline().partitions())) {
      committer.commit(state(after), List.of(), List.of());
    }
    reports.forEach(report -> unknownFields.add(report.fields(), now));
    heldBackBy = advanced.heldBackBy();
    backlog.observe(after.positions().byPartition(), ends.byPartition(), now);
    tend();
  }

  private void tend() {
    long now = clock.millis();
    retrier.step(now);
    if (!retrier.isPending()) {
      finisher.step(due(now).or(partition -> expirer.isExpired(partition.id(), now)), now);
      expirer.step(now);
    }
    StreamState stream = committer.last().stream();
    List<RetiredFolder> retired = janitor.step(stream.retired(), now);
    if (!retired.equals(stream.retired())) {
      committer.commit(state(stream.with(stream.open(), retired)), List.of(), List.of());
    }
    properties.keepUp(committer.last(), now);
  }

  private Predicate<OpenPartition> due(long now) {
    Timeline timeline = committer.last().stream().timeline();
    Long through = timeline.completeThrough();
    if (through == null
        || timeline.recent().over(destination.spec().deadLetters(), now).isPresent()) {
      return partition -> false;
    }
    Duration idleTimeout = Durations.parse(destination.spec().source().eventTime().idleTimeout());
    return partition -> partition.window().isDue(through, backlog.readThrough(), idleTimeout);
  }

  private void refresh() {
    committer.checkStillWriter();
    Positions fresh = kafka.highWatermarks();
    Positions logged = committer.last().stream().positions();
    if (!fresh.clusterId().equals(logged.clusterId())) {
      throw IngestionException.of(
          Failure.Reason.KAFKA_UNAVAILABLE, "Another Kafka cluster now answers at this address.");
    }
    if (fresh.topics().keySet().stream()
        .anyMatch(topic -> logged.differsIn(topic, fresh) || ends.differsIn(topic, fresh))) {
      throw IngestionException.of(
          Failure.Reason.KAFKA_UNAVAILABLE,
          "A topic was deleted and made again. It will be read from its start.");
    }
    ends = fresh;
  }

  private Entry.State state(StreamState stream) {
    return committer.last().state().with(stream);
  }

  private void announce() {
    kafka.announce(ends.at(committer.last().stream().positions()::place).byPartition());
  }
}
