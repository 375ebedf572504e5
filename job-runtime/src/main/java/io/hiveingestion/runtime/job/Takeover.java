package io.hiveingestion.runtime.job;

import io.hiveingestion.runtime.commit.CommitLog;
import io.hiveingestion.runtime.commit.Committer;
import io.hiveingestion.runtime.commit.Entry;
import io.hiveingestion.runtime.commit.FoundTable;
import io.hiveingestion.runtime.commit.LoggedTable;
import io.hiveingestion.runtime.commit.TableFolders;
import io.hiveingestion.runtime.hive.HivePartitions;
import io.hiveingestion.runtime.hive.Metastore;
import io.hiveingestion.runtime.hive.SinkTable;
import io.hiveingestion.runtime.hive.Storage;
import io.hiveingestion.runtime.hive.TableDefinition;
import io.hiveingestion.runtime.hive.TableProperties;
import io.hiveingestion.runtime.hive.TableShape;
import io.hiveingestion.runtime.hive.Warehouse;
import io.hiveingestion.runtime.plan.Plan;
import io.hiveingestion.runtime.write.DeadLetters;
import java.util.Optional;
import java.util.function.BiFunction;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.Table;

/** Makes or checks a launch's tables, takes their log over, and then adopts them. */
public final class Takeover {
  private Takeover() {}

  /** The function is given the log's last entry, and the table. It says how to go on, or throws. */
  public static Launch of(
      Plan plan, Warehouse warehouse, BiFunction<Optional<Entry>, FoundTable, Entry.State> resume) {
    try (Metastore metastore = warehouse.metastore()) {
      TableShape shape = plan.tableShape();
      Table table = TableDefinition.findOrDraft(shape, metastore);
      // First, since a view, which this refuses, has no folder.
      LoggedTable written =
          LoggedTable.of(
              TableDefinition.extend(retypedIfEmpty(table, shape, metastore, warehouse), shape));
      TableFolders folders = TableFolders.of(table.getSd().getLocation());
      Storage storage = warehouse.storage(folders.table());
      TableShape deadShape = DeadLetters.shape(shape.name(), folders.location());
      Table deadTable = TableDefinition.findOrDraft(deadShape, metastore);
      TableDefinition.extend(deadTable, deadShape);
      new CommitLog(storage, folders)
          .last()
          .map(last -> last.state().table())
          .ifPresent(logged -> logged.requireSame(table, metastore));
      metastore.create(table);
      metastore.create(deadTable);

      FoundTable found = new FoundTable(shape, deadShape, metastore, storage);
      Entry takeover =
          new Committer(
                  warehouse,
                  metastore,
                  folders,
                  Committer.Claim.newLaunch(plan.resource().name()),
                  last -> {
                    requireLog(table, last, folders);
                    return resume.apply(last, found).of(written);
                  })
              .last();
      return new Launch(
          plan,
          warehouse,
          adopt(shape, found, warehouse, folders, takeover),
          adopt(deadShape, found, warehouse, folders, takeover),
          takeover,
          System.currentTimeMillis());
    }
  }

  /** Throws if the table says that its log has come further. */
  public static void requireLog(Table table, Optional<Entry> last, TableFolders folders) {
    if (last.map(Entry::number).orElse(0L) < TableProperties.leastEntry(table)) {
      throw CommitLog.lost(folders.log());
    }
  }

  /** Only the launch that holds the log changes a table. */
  private static SinkTable adopt(
      TableShape shape,
      FoundTable found,
      Warehouse warehouse,
      TableFolders folders,
      Entry takeover) {
    Metastore metastore = found.metastore();
    if (!TableProperties.isAdopted(metastore.existingTable(shape.name()))
        && takeover.number() > 1) {
      found.recover(shape.name(), takeover);
    }
    Table table = metastore.existingTable(shape.name());
    Table retyped = retypedIfEmpty(table, shape, metastore, warehouse);
    Table extended = TableDefinition.extend(retyped, shape);
    TableProperties.adopt(extended, folders.log().toString());
    if (!retyped.equals(table)) {
      metastore.alterEmpty(extended);
    } else if (!extended.equals(table)) {
      metastore.alter(extended);
    }
    if (!extended.getSd().getCols().equals(table.getSd().getCols())) {
      found.updateOpenPartitions(shape.name(), takeover);
    }
    return TableDefinition.toSink(extended);
  }

  /** While all that a job has read were dead letters, a wrong type has done no harm. */
  public static Table retypedIfEmpty(
      Table table, TableShape shape, Metastore metastore, Warehouse warehouse) {
    Table retyped = TableDefinition.retype(table, shape);
    return retyped.equals(table)
            || !TableProperties.isAdopted(table)
            || new HivePartitions(metastore, shape.name())
                .hasData(warehouse.storage(new Path(table.getSd().getLocation())))
        ? table
        : retyped;
  }
}
