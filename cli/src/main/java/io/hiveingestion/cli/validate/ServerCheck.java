package io.hiveingestion.cli.validate;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.FormatMethod;
import com.google.errorprone.annotations.FormatString;
import io.hiveingestion.cli.sample.Sample;
import io.hiveingestion.cli.sample.TopicSample;
import io.hiveingestion.crds.check.InvalidSpecException;
import io.hiveingestion.crds.check.Problem;
import io.hiveingestion.crds.check.Problems;
import io.hiveingestion.crds.spec.KafkaSpec;
import io.hiveingestion.crds.status.Failure;
import io.hiveingestion.runtime.IngestionException;
import io.hiveingestion.runtime.commit.CommitLog;
import io.hiveingestion.runtime.commit.Entry;
import io.hiveingestion.runtime.commit.FoundTable;
import io.hiveingestion.runtime.commit.TableFolders;
import io.hiveingestion.runtime.commit.stream.Resumption;
import io.hiveingestion.runtime.decode.avro.AvroDecoder;
import io.hiveingestion.runtime.decode.avro.SchemaRegistry;
import io.hiveingestion.runtime.hive.Metastore;
import io.hiveingestion.runtime.hive.Storage;
import io.hiveingestion.runtime.hive.StorageCall;
import io.hiveingestion.runtime.hive.TableDefinition;
import io.hiveingestion.runtime.hive.TableShape;
import io.hiveingestion.runtime.hive.Warehouse;
import io.hiveingestion.runtime.job.Takeover;
import io.hiveingestion.runtime.plan.Plan;
import io.hiveingestion.runtime.row.Plural;
import io.hiveingestion.runtime.row.Rejection;
import io.hiveingestion.runtime.source.KafkaCluster;
import io.hiveingestion.runtime.source.KafkaSettings;
import io.hiveingestion.runtime.source.Positions;
import io.hiveingestion.runtime.write.DeadLetters;
import java.io.File;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsAction;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.security.AccessControlException;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Asks the servers whether a launch would succeed, and what it would change. It only reads. */
record ServerCheck(Plan plan, Warehouse warehouse, Problems problems, List<Problem> notes) {
  private static final String KAFKA = KafkaSpec.PATH;
  private static final String TABLE = "spec.sink.table";

  void run() {
    if (plan.spec().batch()) {
      attempt(TABLE, () -> table(Optional.empty()));
      return;
    }
    attempt(KAFKA, this::stream);
  }

  private void stream() {
    try (KafkaCluster kafka = new KafkaCluster(KafkaSettings.of(plan.spec()))) {
      boolean readable = attempt(KAFKA + ".topics", () -> topics(kafka));
      attempt(
          TABLE,
          () ->
              table(
                  readable
                      ? Optional.of(new Resumption(plan.resource(), kafka))
                      : Optional.empty()));
    }
  }

  /** What waiting would not cure is a problem of the resource's. */
  private boolean attempt(String path, Runnable check) {
    try {
      check.run();
      return true;
    } catch (InvalidSpecException e) {
      e.problems().forEach(problem -> problems.add(problem.path(), problem.message()));
    } catch (IngestionException e) {
      Failure failure = e.failure();
      if (failure.reason() == Failure.Reason.KAFKA_REFUSED) {
        problems.add(KAFKA, failure.message());
      } else if (failure.reason().permanent() || failure.reason() == Failure.Reason.TOPIC_MISSING) {
        problems.add(path, failure.message());
      } else {
        throw e;
      }
    }
    return false;
  }

  private void topics(KafkaCluster kafka) {
    kafka.requireReadable();
    Positions ends = kafka.ends();
    List<ConsumerRecord<ByteBuffer, ByteBuffer>> latest =
        TopicSample.latest(KafkaSettings.of(plan.spec()), kafka, 1);
    note(
        KAFKA,
        "Found %s with %s%s.",
        Plural.of(ends.topics().size(), "topic"),
        Plural.of(ends.byPartition().size(), "partition"),
        latest.isEmpty() ? ", and no record to try reading" : ", and read a record");
    plan.spec()
        .source()
        .schemaRegistry()
        .map(SchemaRegistry::new)
        .ifPresent(registry -> latest.forEach(record -> schemaOf(record, registry)));
  }

  private void schemaOf(ConsumerRecord<ByteBuffer, ByteBuffer> record, SchemaRegistry registry) {
    byte[] message = Sample.valueOf(record);
    String path = "spec.source.avro.schemaRegistry";
    try {
      if (AvroDecoder.hasHeader(message, 0, message.length)) {
        note(
            path,
            "It has that record's schema, %s.",
            registry.byId(AvroDecoder.schemaId(message, 0)).getFullName());
      }
    } catch (Rejection rejection) {
      note(path, "That record would be a dead letter. %s", rejection.getMessage());
    }
  }

  private void table(Optional<Resumption> stream) {
    TableShape shape = plan.tableShape();
    try (Metastore metastore = warehouse.metastore()) {
      Optional<Table> table = metastore.table(shape.name());
      if (table.isPresent()) {
        existingTable(table.get(), metastore, stream);
        return;
      }
      stream.ifPresent(Resumption::checkStart);
      Optional<String> folder =
          Optional.ofNullable(shape.location())
              .or(() ->
                  metastore
                      .existingDatabaseFolder(shape.name().database())
                      .map(parent -> parent + "/" + shape.name().table()));
      note(
          TABLE,
          "It would be created%s.",
          folder.map(" at "::concat).orElse(", with its database"));
      folder.map(Path::new).ifPresent(this::writable);
    }
  }

  private void existingTable(Table table, Metastore metastore, Optional<Resumption> stream) {
    TableShape shape = plan.tableShape();
    changes(
        table,
        TableDefinition.extend(Takeover.retypedIfEmpty(table, shape, metastore, warehouse), shape));
    TableFolders folders = TableFolders.of(table.getSd().getLocation());
    Storage storage = warehouse.storage(folders.table());
    TableShape deadLetters = DeadLetters.shape(shape.name(), folders.location());
    metastore
        .table(deadLetters.name())
        .ifPresent(letters -> TableDefinition.extend(letters, deadLetters));
    writable(folders.table());
    writable(new Path(requireNonNull(deadLetters.location())));

    Optional<Entry> last = new CommitLog(storage, folders).last();
    Takeover.requireLog(table, last, folders);
    if (plan.spec().batch()) {
      Resumption.ofBatch(plan.resource(), last);
    }
    stream.ifPresent(resumption ->
        resumption.check(last, new FoundTable(shape, deadLetters, metastore, storage)));
    last.map(entry -> entry.writer().resource())
        .filter(owner -> !plan.spec().batch() && !owner.equals(plan.resource().name()))
        .ifPresent(owner -> note(TABLE, "It would be taken over from the ingestion '%s'.", owner));
  }

  private void changes(Table table, Table changed) {
    List<FieldSchema> before = table.getSd().getCols();
    List<FieldSchema> after = changed.getSd().getCols();
    for (int i = 0; i < after.size(); i++) {
      FieldSchema column = after.get(i);
      if (i >= before.size()) {
        note(TABLE, "It would get the column %s %s.", column.getName(), column.getType());
      } else if (!before.get(i).getType().equals(column.getType())) {
        note(
            TABLE,
            "Its column %s would change from %s to %s.",
            column.getName(),
            before.get(i).getType(),
            column.getType());
      }
    }
  }

  private void writable(Path folder) {
    Storage storage = warehouse.storage(folder);
    Path nearest = folder;
    while (!nearest.isRoot() && !storage.exists(nearest)) {
      nearest = nearest.getParent();
    }
    if (!mayWriteIn(nearest)) {
      problems.add(
          TABLE,
          "This user may not write in %s. Grant that, or set HADOOP_USER_NAME or spec.sink.location."
              .formatted(nearest));
    }
  }

  private boolean mayWriteIn(Path folder) {
    if ("file".equals(folder.toUri().getScheme())) {
      return new File(folder.toUri().getPath()).canWrite();
    }
    return StorageCall.on(
        folder,
        () -> {
          try {
            FileSystem files = folder.getFileSystem(warehouse.hadoop());
            files.access(folder, FsAction.WRITE_EXECUTE);
            return true;
          } catch (AccessControlException e) {
            return false;
          }
        });
  }

  @FormatMethod
  private void note(String path, @FormatString String format, Object... arguments) {
    notes.add(new Problem(path, String.format(format, arguments)));
  }
}
