package io.hiveingestion.runtime.job;

import io.hiveingestion.crds.status.Counts;
import io.hiveingestion.runtime.commit.CommitLog;
import io.hiveingestion.runtime.commit.Committer;
import io.hiveingestion.runtime.commit.Entry;
import io.hiveingestion.runtime.commit.TableFolders;
import io.hiveingestion.runtime.commit.stream.DeadLetterFiles;
import io.hiveingestion.runtime.commit.stream.Destination;
import io.hiveingestion.runtime.commit.stream.Expirer;
import io.hiveingestion.runtime.commit.stream.Resumption;
import io.hiveingestion.runtime.commit.stream.StreamCommitter;
import io.hiveingestion.runtime.hive.Metastore;
import io.hiveingestion.runtime.hive.SinkTable;
import io.hiveingestion.runtime.hive.Storage;
import io.hiveingestion.runtime.hive.TableProperties;
import io.hiveingestion.runtime.hive.Warehouse;
import io.hiveingestion.runtime.plan.Plan;
import io.hiveingestion.runtime.source.Brokers;
import io.hiveingestion.runtime.source.KafkaCluster;
import io.hiveingestion.runtime.source.KafkaSettings;
import java.io.Serializable;
import java.time.InstantSource;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Function;
import org.apache.hadoop.fs.Path;

/**
 * One start of an ingestion, which has checked the tables and has taken over the log. Of two live
 * launches, the later wins.
 */
public record Launch(
    Plan plan,
    Warehouse warehouse,
    SinkTable table,
    SinkTable deadLetters,
    Entry takeover,
    long begunAt)
    implements Serializable {

  /** Starts a stream. Throws an {@link IngestionException} or an {@link InvalidSpecException}. */
  public static Launch begin(Plan plan, Warehouse warehouse) {
    try (KafkaCluster kafka = new KafkaCluster(KafkaSettings.of(plan.spec()))) {
      kafka.requireReadable();
      Launch launch = Takeover.of(plan, warehouse, new Resumption(plan.resource(), kafka)::after);
      TableFolders.sweep(
          warehouse.storage(launch.checkpointRoot()),
          launch.checkpointRoot(),
          launch.takeover.number());
      return launch;
    }
  }

  /** Throws if the table was dropped, even if it has been made again. */
  void requireSameTable(Metastore metastore) {
    if (!TableProperties.isAdopted(metastore.existingTable(table.name()))) {
      throw Metastore.dropped(table.name());
    }
  }

  /** What has been committed since this launch began. */
  public Counts committed() {
    return countsIn(log().existingLast());
  }

  /** Takes the log over for one attempt. */
  public Committer committer(
      Metastore metastore, int attempt, Function<Optional<Entry>, Entry.State> resume) {
    return new Committer(warehouse, metastore, folders(), claim(attempt), resume);
  }

  /** Takes the log over for one attempt of a stream. */
  public StreamCommitter streamCommitter(
      int attempt, Brokers kafka, Metastore metastore, Executor background, InstantSource clock) {
    return streamCommitter(
        attempt, kafka, metastore, new StoredDeadLetters(this), background, clock);
  }

  public StreamCommitter streamCommitter(
      int attempt,
      Brokers kafka,
      Metastore metastore,
      DeadLetterFiles letters,
      Executor background,
      InstantSource clock) {
    Resumption resumption = new Resumption(plan.resource(), kafka);
    requireSameTable(metastore);
    return new StreamCommitter(
        committer(metastore, attempt, last -> resumption.after(last.orElseThrow())),
        kafka,
        destination(),
        metastore,
        storage(),
        letters,
        background,
        clock);
  }

  /** For a run that has no committer in the background. */
  public void expireDeadLetters(Committer committer, Metastore metastore) {
    new Expirer(
            committer,
            destination(),
            metastore,
            storage(),
            new StoredDeadLetters(this),
            Runnable::run)
        .conclude(System.currentTimeMillis());
  }

  private Destination destination() {
    return new Destination(plan.spec(), plan.tableShape(), table, deadLetters);
  }

  Counts countsIn(Entry entry) {
    return entry.state().counts().minus(takeover.state().counts());
  }

  TableFolders folders() {
    return TableFolders.of(table.location());
  }

  Storage storage() {
    return warehouse.storage(folders().table());
  }

  CommitLog log() {
    return new CommitLog(storage(), folders());
  }

  Committer.Claim claim(int attempt) {
    return Committer.Claim.ofAttempt(takeover.writer(), attempt);
  }

  Path checkpoints() {
    return TableFolders.ofEpoch(checkpointRoot(), takeover.number());
  }

  private Path checkpointRoot() {
    String chosen = plan.spec().runtime().checkpointDirectory();
    return chosen == null ? folders().checkpoints() : new Path(chosen, table.name().toString());
  }
}
