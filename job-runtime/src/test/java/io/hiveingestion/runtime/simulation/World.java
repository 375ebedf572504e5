package io.hiveingestion.runtime.simulation;

import io.hiveingestion.crds.spec.TableName;
import io.hiveingestion.crds.status.Failure;
import io.hiveingestion.runtime.IngestionException;
import io.hiveingestion.runtime.TestSpec;
import io.hiveingestion.runtime.commit.CommitLog;
import io.hiveingestion.runtime.commit.Entry;
import io.hiveingestion.runtime.commit.TableFolders;
import io.hiveingestion.runtime.commit.stream.Resumption;
import io.hiveingestion.runtime.hive.FileLayout;
import io.hiveingestion.runtime.hive.Metastore;
import io.hiveingestion.runtime.hive.Storage;
import io.hiveingestion.runtime.hive.TableDefinition;
import io.hiveingestion.runtime.hive.Warehouse;
import io.hiveingestion.runtime.job.Launch;
import io.hiveingestion.runtime.job.Takeover;
import io.hiveingestion.runtime.plan.Plan;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.Random;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.Table;

/** A topic, a table of ids in text, and a clock. */
final class World {
  static final TableName TABLE = TableName.parse("db.test");
  static final String FOLDER = "/db/test";
  static final long START = Instant.parse("2025-03-09T10:00:00Z").toEpochMilli();
  static final Calls FLAWLESS =
      new Calls() {
        @Override
        public <T> T read(String name, Supplier<T> call) {
          return call.get();
        }

        @Override
        public <T> T change(String name, Supplier<T> call) {
          return call.get();
        }
      };

  final SimulatedStorage.Kind kind;
  final Plan plan;
  final Disk disk;
  final SimulatedMetastore.Catalog catalog = new SimulatedMetastore.Catalog();
  final SimulatedTopic topic;
  long now = START;

  /** With one, the first plan is wrong, and makes dead letters of good records. */
  private Plan corrected;

  private long correctedAt = Long.MAX_VALUE;

  World(SimulatedStorage.Kind kind, Plan plan, Random random, Duration traffic) {
    this.kind = kind;
    this.plan = plan;
    disk = new Disk(kind != SimulatedStorage.Kind.S3);
    topic = new SimulatedTopic(random, () -> now, START, START + traffic.toMillis());
    Table table =
        TableDefinition.findOrDraft(
            plan.tableShape(), new SimulatedMetastore(catalog, disk, FLAWLESS));
    table.getSd().setInputFormat(FileLayout.TEXT_INPUT);
    table
        .getSd()
        .getSerdeInfo()
        .setSerializationLib("org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe");
    catalog.tables().put(TABLE, table);
  }

  World correctedAfter(Duration time, Plan with) {
    corrected = with;
    correctedAt = START + time.toMillis();
    return this;
  }

  Plan currentPlan() {
    return now < correctedAt ? plan : corrected;
  }

  static boolean isCorrected(Plan plan) {
    return plan.spec().deadLetters().retryId() != null;
  }

  boolean refuses(boolean correctedPlan, int id) {
    return corrected != null && (id % 7 == 0 || (!correctedPlan && id % 3 == 0));
  }

  long rowsInTheEnd() {
    return topic.all.stream().filter(message -> !refuses(true, message.id())).count();
  }

  /** Whether the retry is done, and the day that it emptied has expired. */
  boolean hasRecovered() {
    return corrected == null
        || (lastEntry().orElseThrow().state().deadLetters().lastRetry() != null
            && !catalog.deadLetters().containsKey("dt=" + SimulatedWriters.OLD_DAY));
  }

  static Plan plan(boolean compaction, String visibility) {
    return spec(compaction, visibility).plan();
  }

  static Plan correctedPlan(boolean compaction, String visibility) {
    return spec(compaction, visibility).with("deadLetters", "{retryId: fix, retention: 5d}").plan();
  }

  private static TestSpec spec(boolean compaction, String visibility) {
    return TestSpec.of("id INT")
        .with("timeZone", "UTC")
        .with(
            "sink.partitionBy", "[{name: dt, timeFormat: yyyy-MM-dd}, {name: hr, timeFormat: HH}]")
        .with("sink.compaction", String.valueOf(compaction))
        .with("sink.visibility", visibility);
  }

  Launch launch(Metastore metastore, Storage storage) {
    Plan launched = currentPlan();
    Resumption resumption = new Resumption(launched.resource(), topic);
    return Takeover.of(
        launched,
        new Servers(metastore, storage),
        (last, table) -> {
          // Else it would be the later launch, and rightly bring the wrong spec back.
          if (isCorrected(launched) != isCorrected(currentPlan())) {
            throw IngestionException.of(Failure.Reason.TAKEN_OVER, "Its spec is out of date.");
          }
          return resumption.after(last, table);
        });
  }

  Optional<Entry> lastEntry() {
    return log(new SimulatedStorage(kind, disk, FLAWLESS)).last();
  }

  static CommitLog log(Storage storage) {
    return new CommitLog(storage, new TableFolders("sim:" + FOLDER));
  }

  private record Servers(Metastore metastore, Storage storage) implements Warehouse {
    @Override
    public Storage storage(Path location) {
      return storage;
    }

    @Override
    public Configuration hadoop() {
      throw new UnsupportedOperationException();
    }

    @Override
    public void awaitReaders() {}
  }
}
