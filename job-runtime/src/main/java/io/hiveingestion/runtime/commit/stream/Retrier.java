package io.hiveingestion.runtime.commit.stream;

import io.hiveingestion.crds.status.Counts;
import io.hiveingestion.crds.status.Retry;
import io.hiveingestion.runtime.commit.Committer;
import io.hiveingestion.runtime.commit.Entry;
import io.hiveingestion.runtime.commit.OpenPartition;
import io.hiveingestion.runtime.commit.PartitionId;
import io.hiveingestion.runtime.commit.StreamState;
import io.hiveingestion.runtime.hive.Metastore;
import io.hiveingestion.runtime.hive.Storage;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Runs the dead letters through the spec, once for each {@code retryId}. All is staged in the
 * background; then one entry adds the results, removes the files that were read, and records the
 * id. Until then nothing may merge or expire those files.
 */
final class Retrier {
  /** The total is that of all dead letters ever, when the files were listed. */
  private record Outcome(List<Entry.Removal> read, long total, DeadLetterFiles.Rerun rerun) {}

  private final Committer committer;
  private final Destination destination;
  private final Metastore metastore;
  private final Storage storage;
  private final DeadLetterFiles letters;
  private final Chores<String, Outcome> runs;

  Retrier(
      Committer committer,
      Destination destination,
      Metastore metastore,
      Storage storage,
      DeadLetterFiles letters,
      Executor background) {
    this.committer = committer;
    this.destination = destination;
    this.metastore = metastore;
    this.storage = storage;
    this.letters = letters;
    this.runs = new Chores<>(background);
  }

  boolean isPending() {
    return pending().isPresent();
  }

  void step(long now) {
    runs.collect(now).forEach((id, outcome) -> commit(id, outcome, now));
    for (String id : runs.startable(pending().stream().collect(Collectors.toSet()), now)) {
      List<Entry.Removal> files = committedFiles();
      long total = committer.last().state().counts().deadLetters();
      long epoch = committer.last().writer().epoch();
      runs.start(id, () -> new Outcome(files, total, letters.rerun(files, epoch)));
    }
  }

  /** Returns whether there is anything for another step. */
  boolean await() {
    return runs.await();
  }

  @Nullable Retry shown() {
    return pending()
        .map(id -> new Retry(id, false, 0, 0))
        .orElse(committer.last().state().deadLetters().lastRetry());
  }

  Optional<String> trouble() {
    return runs.firstFailure()
        .map(failure ->
            "The retry '%s' failed, and is tried again. No partition is finished until it is done, or retryId is removed. %s"
                .formatted(failure.getKey(), failure.getValue()));
  }

  private Optional<String> pending() {
    return Optional.ofNullable(destination.spec().deadLetters().retryId())
        .filter(id -> !committer.last().state().deadLetters().retries().contains(id));
  }

  private List<Entry.Removal> committedFiles() {
    return new DeadLetterDays(destination.deadLetters().name(), metastore, storage)
        .list(committer.last().stream().openById(), day -> true, false).stream()
            .filter(day -> !day.files().isEmpty())
            .toList();
  }

  private void commit(String id, Outcome outcome, long now) {
    Entry.State before = committer.last().state();
    StreamState stream = committer.last().stream();
    Map<PartitionId, OpenPartition> open = stream.openById();
    outcome.read().forEach(read -> open.computeIfPresent(read.id(), (same, was) -> was.thinned()));
    Routing routing =
        new Routing(
            outcome.rerun().files(),
            stream.with(open.values(), stream.retired()),
            destination,
            metastore,
            storage,
            now);

    Counts counts = outcome.rerun().counts();
    long left = counts.deadLetters() + before.counts().deadLetters() - outcome.total();
    Retry retry = new Retry(id, true, counts.records(), counts.records() - counts.deadLetters());
    Entry.State after =
        before
            .with(
                stream
                    .at(
                        stream.positions(),
                        stream.ledger(),
                        stream.timeline().withDeadLettersAtMost(left))
                    .with(routing.open(), stream.retired()))
            .with(before.deadLetters().plus(retry))
            // The records were counted when they were first read.
            .plus(
                new Counts(
                    0,
                    counts.rows(),
                    0,
                    0,
                    0,
                    0,
                    counts.nulledPartitionValues(),
                    routing.lateRows()),
                now);
    committer.commit(after, routing.moves(), List.of(), outcome.read());
  }
}
