package io.hiveingestion.runtime.job;

import io.hiveingestion.crds.status.Counts;
import io.hiveingestion.runtime.commit.CommitLog;
import io.hiveingestion.runtime.commit.Committer;
import io.hiveingestion.runtime.commit.Entry;
import io.hiveingestion.runtime.commit.Resumption;
import io.hiveingestion.runtime.commit.TableFolders;
import io.hiveingestion.runtime.hive.HivePartitions;
import io.hiveingestion.runtime.hive.Metastore;
import io.hiveingestion.runtime.hive.SinkTable;
import io.hiveingestion.runtime.hive.Storage;
import io.hiveingestion.runtime.hive.TableDefinition;
import io.hiveingestion.runtime.hive.TableShape;
import io.hiveingestion.runtime.hive.Warehouse;
import io.hiveingestion.runtime.plan.Plan;
import io.hiveingestion.runtime.source.KafkaCluster;
import io.hiveingestion.runtime.source.KafkaSettings;
import io.hiveingestion.runtime.source.Positions;
import io.hiveingestion.runtime.write.DeadLetters;
import java.io.Serializable;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.Table;

/**
 * One start of an ingestion, which has checked Kafka and the tables and has taken over the log. Of
 * two live launches, the later wins.
 */
public record Launch(
    Plan plan,
    Warehouse warehouse,
    SinkTable table,
    SinkTable deadLetters,
    Entry takeover,
    Positions ends)
    implements Serializable {

  /** Throws an {@link IngestionException} or an {@link InvalidSpecException}. */
  public static Launch begin(Plan plan, Warehouse warehouse) {
    try (KafkaCluster kafka = new KafkaCluster(KafkaSettings.of(plan.spec()));
        Metastore metastore = warehouse.metastore()) {
      Positions ends = kafka.ends();
      TableShape shape = plan.tableShape();
      Table table = TableDefinition.findOrCreate(shape, metastore);
      TableDefinition.extend(table, shape);
      TableFolders folders = new TableFolders(table.getSd().getLocation());
      Storage storage = warehouse.storage(folders.table());
      TableShape deadShape = DeadLetters.shape(shape.name(), folders.location());
      TableDefinition.extend(TableDefinition.findOrCreate(deadShape, metastore), deadShape);

      Resumption resumption = new Resumption(plan.resource(), kafka, ends);
      Entry takeover =
          new Committer(
                  storage,
                  metastore,
                  folders,
                  Committer.Claim.newLaunch(plan.resource().name()),
                  last -> {
                    if (last.isEmpty()
                        && table.getParameters().containsKey(Committer.LOG_PROPERTY)) {
                      throw CommitLog.lost(folders.log());
                    }
                    return last.map(resumption::after)
                        .orElseGet(
                            () ->
                                resumption.first(
                                    new HivePartitions(metastore, shape.name()).hasData(storage)));
                  })
              .last();

      Launch launch =
          new Launch(
              plan,
              warehouse,
              adopt(shape, metastore, storage, folders, takeover),
              adopt(deadShape, metastore, storage, folders, takeover),
              takeover,
              ends);
      TableFolders.sweep(
          warehouse.storage(launch.checkpointRoot()), launch.checkpointRoot(), takeover.number());
      return launch;
    }
  }

  /** Only the launch that holds the log changes a table. */
  private static SinkTable adopt(
      TableShape shape,
      Metastore metastore,
      Storage storage,
      TableFolders folders,
      Entry takeover) {
    boolean madeAgain =
        !metastore.existingTable(shape.name()).getParameters().containsKey(Committer.LOG_PROPERTY)
            && takeover.number() > 1;
    if (madeAgain) {
      new HivePartitions(metastore, shape.name()).recover(storage);
    }
    Table table = metastore.existingTable(shape.name());
    Table extended = TableDefinition.extend(table, shape);
    extended.putToParameters(Committer.LOG_PROPERTY, folders.log().toString());
    if (!extended.equals(table)) {
      metastore.alter(extended);
    }
    return TableDefinition.toSink(extended);
  }

  /** What has been committed since this launch began. */
  public Counts committed() {
    return countsIn(log().existingLast());
  }

  Counts countsIn(Entry entry) {
    return entry.state().counts().minus(takeover.state().counts());
  }

  TableFolders folders() {
    return new TableFolders(table.location());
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
