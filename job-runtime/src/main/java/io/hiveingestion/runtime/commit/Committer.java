package io.hiveingestion.runtime.commit;

import io.hiveingestion.crds.check.InvalidSpecException;
import io.hiveingestion.crds.spec.TableName;
import io.hiveingestion.crds.status.Failure;
import io.hiveingestion.runtime.IngestionException;
import io.hiveingestion.runtime.hive.Metastore;
import io.hiveingestion.runtime.hive.Storage;
import io.hiveingestion.runtime.hive.Warehouse;
import io.hiveingestion.runtime.write.StagedFile;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import org.apache.hadoop.fs.Path;

/**
 * The one writer of a table's log. It holds to three rules: an entry is published before the next
 * is made; a writer takes over by an entry of its own; and files are staged under their writer's
 * epoch, so those of an earlier epoch can never be committed, and are swept away.
 */
public final class Committer {
  private final Storage storage;
  private final Metastore metastore;
  private final TableFolders folders;
  private final CommitLog log;
  private final Publisher publisher;
  private final Overwriter overwriter;
  private Entry last;

  /**
   * Who takes over. A new launch may take over from anyone, and its attempts only from that launch.
   */
  public record Claim(String resource, String launch, int attempt) {
    private static final int THE_LAUNCH = -1;

    public static Claim newLaunch(String resource) {
      return new Claim(resource, UUID.randomUUID().toString(), THE_LAUNCH);
    }

    public static Claim ofAttempt(Entry.Writer launch, int attempt) {
      return new Claim(launch.resource(), launch.launch(), attempt);
    }

    public boolean isHeldIn(Entry entry) {
      return entry.writer().launch().equals(launch) && entry.writer().attempt() == attempt;
    }
  }

  /**
   * Takes over. The function says how to go on from the last entry, or throws if that cannot be
   * done.
   */
  public Committer(
      Warehouse warehouse,
      Metastore metastore,
      TableFolders folders,
      Claim claim,
      Function<Optional<Entry>, Entry.State> resume) {
    this.storage = warehouse.storage(folders.table());
    this.metastore = metastore;
    this.folders = folders;
    this.log = new CommitLog(storage, folders);
    this.publisher = new Publisher(storage, metastore, folders);
    this.overwriter = new Overwriter(storage, metastore, warehouse::awaitReaders);
    if (claim.attempt() == Claim.THE_LAUNCH) {
      // No writer has this epoch, so the folder is swept away.
      storage.requireExclusiveCreate(folders.staging(0));
    }
    Optional<Entry> previous;
    Entry takeover;
    do {
      previous =
          claim.attempt() == Claim.THE_LAUNCH
              ? log.last()
              : Optional.of(ownLast(log, claim.launch()));
      Entry.State state;
      try {
        state = resume.apply(previous);
      } catch (InvalidSpecException e) {
        // What it took for another writer's data may be that of a launch that has begun the log
        // meanwhile.
        previous = Optional.of(log.last().orElseThrow(() -> e));
        state = resume.apply(previous);
      }
      previous.ifPresent(entry -> {
        publisher.publish(entry);
        overwriter.swap(entry.swaps(), () -> requireLast(entry));
      });
      long number = previous.map(Entry::number).orElse(0L) + 1;
      takeover = takeover(claim, number, state);
    } while (!log.append(takeover));
    last = takeover;
    previous.ifPresent(entry -> overwriter.awaitReadersOf(entry.swaps()));
    sweep();
  }

  public Entry last() {
    return last;
  }

  /** Where this writer's files must be staged. */
  public Path staging() {
    return folders.staging(last.writer().epoch());
  }

  /** After a failure, take over anew. */
  public void commit(Entry.State state, List<Entry.Move> files, List<Entry.Move> markers) {
    commit(state, files, markers, List.of());
  }

  public void commit(
      Entry.State state,
      List<Entry.Move> files,
      List<Entry.Move> markers,
      List<Entry.Removal> removals) {
    append(
        new Entry(
            Entry.VERSION,
            last.number() + 1,
            last.writer(),
            state,
            files,
            List.of(),
            markers,
            removals));
    sweep();
  }

  /** Each file goes where the metastore has its partition, or else to the usual folder. */
  public void commit(Entry.State state, List<StagedFile> files) {
    commit(state, route(files), List.of());
  }

  /**
   * As {@link #commit}, but the files replace what their partitions of the table hold. It ends this
   * epoch.
   */
  public void overwrite(Entry.State state, TableName table, List<StagedFile> files) {
    Entry.Writer writer = last.writer();
    List<Entry.Move> moves = route(files);
    List<Entry.Swap> swaps = overwriter.plan(table, moves, staging());
    append(
        new Entry(
            Entry.VERSION,
            last.number() + 1,
            writer,
            state,
            Overwriter.toInterim(moves, swaps),
            swaps,
            List.of(),
            List.of()));
    overwriter.swap(swaps, this::checkStillWriter);
    // Says at once that the swaps are done, so that they are never repeated over a later change.
    append(takeover(Claim.ofAttempt(writer, writer.attempt()), last.number() + 1, state));
    overwriter.awaitReadersOf(swaps);
    sweep();
  }

  private List<Entry.Move> route(List<StagedFile> files) {
    Places places = new Places(metastore, files.stream().map(PartitionId::of));
    return files.stream()
        .map(file -> Entry.Move.to(places.toWrite(PartitionId.of(file)).current(), file))
        .toList();
  }

  private void append(Entry next) {
    publisher.markPending(next);
    if (!log.append(next)) {
      throw fenced(last);
    }
    last = next;
    publisher.publish(next);
  }

  private static Entry takeover(Claim claim, long number, Entry.State state) {
    return new Entry(
        Entry.VERSION,
        number,
        new Entry.Writer(claim.resource(), claim.launch(), claim.attempt(), number),
        state,
        List.of(),
        List.of(),
        List.of(),
        List.of());
  }

  /** Lets a writer that has nothing to commit learn that it was replaced. */
  public void checkStillWriter() {
    requireLast(last);
  }

  private void requireLast(Entry entry) {
    if (!log.endsWith(entry)) {
      throw fenced(entry);
    }
  }

  /** The last entry, unless a later launch made it. */
  private static Entry ownLast(CommitLog log, String launch) {
    Entry entry = log.existingLast();
    if (!entry.writer().launch().equals(launch)) {
      throw IngestionException.of(
          Failure.Reason.TAKEN_OVER,
          "A later launch, of the ingestion '%s', has taken the table over, so this one has stopped. Nothing is lost. Run one ingestion for each table."
              .formatted(entry.writer().resource()));
    }
    return entry;
  }

  private IngestionException fenced(Entry outdated) {
    ownLast(log, outdated.writer().launch());
    return IngestionException.of(
        Failure.Reason.JOB_ERROR, "Another attempt of this job has written to the commit log.");
  }

  private void sweep() {
    TableFolders.sweep(storage, folders.staging(), last.writer().epoch());
  }
}
