package io.hiveingestion.runtime.batch;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.hiveingestion.crds.check.Problems;
import io.hiveingestion.crds.check.ResourceFile;
import io.hiveingestion.crds.status.Counts;
import io.hiveingestion.runtime.Ingestion;
import io.hiveingestion.runtime.TestSpec;
import io.hiveingestion.runtime.hive.HadoopWarehouse;
import io.hiveingestion.runtime.hive.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.SerDeInfo;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.thrift.TException;

/**
 * A source table of comma-separated text, partitioned by {@code dt}, and a sink table, both of
 * their own.
 */
final class Batch {
  static final Instant SCHEDULED = Instant.parse("2025-03-09T18:30:00Z");
  private static final AtomicInteger COUNT = new AtomicInteger();

  final String source = "default.source" + COUNT.incrementAndGet();
  final String sink = "batch.sink" + COUNT.get();
  final TestSpec spec =
      TestSpec.of()
          .with("source", "{hive: {table: " + source + "}}")
          .with("sink.table", sink)
          .with("hive.metastoreUri", Ingestion.SANDBOX.metastoreUri());

  Batch() {
    List<FieldSchema> columns =
        List.of(
            new FieldSchema("id", "int", null),
            new FieldSchema("name", "string", null),
            new FieldSchema("score", "int", null));
    StorageDescriptor text =
        new StorageDescriptor(
            columns,
            null,
            "org.apache.hadoop.mapred.TextInputFormat",
            "org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat",
            false,
            -1,
            new SerDeInfo(
                null,
                "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe",
                Map.of("field.delim", ",")),
            List.of(),
            List.of(),
            Map.of());
    try {
      Ingestion.TABLES
          .client()
          .create_table(
              new Table(
                  source.substring(8),
                  "default",
                  "test",
                  0,
                  0,
                  0,
                  text,
                  List.of(new FieldSchema("dt", "string", null)),
                  Map.of("EXTERNAL", "TRUE"),
                  null,
                  null,
                  "EXTERNAL_TABLE"));
    } catch (TException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Makes a file of a source partition hold these lines. */
  Path put(String day, String file, List<String> lines) {
    try {
      Path folder =
          Path.of(
              Ingestion.TABLES.table(source).getSd().getLocation().replaceFirst("^file:", ""),
              "dt=" + day);
      if (!Files.exists(folder)) {
        Ingestion.TABLES.client().append_partition("default", source.substring(8), List.of(day));
      }
      return Files.write(folder.resolve(file), lines);
    } catch (IOException | TException e) {
      throw new IllegalStateException(e);
    }
  }

  Batch query(String sql) {
    spec.with(
        "source",
        "{hive: {query: "
            + new ObjectMapper()
                .valueToTree(sql.replace("$source", "`default`." + source.substring(8)))
            + "}}");
    return this;
  }

  Counts run() {
    return run(UUID.randomUUID().toString(), warehouse -> warehouse);
  }

  Counts run(String id, UnaryOperator<Warehouse> watch) {
    Problems problems = new Problems();
    ResourceFile resource = ResourceFile.parse(spec.text().getBytes(UTF_8), problems);
    try {
      return new BatchJob(
              resource,
              problems,
              watch.apply(new HadoopWarehouse(resource.spec().hive(), false, Duration.ZERO)),
              SCHEDULED)
          .run(id)
          .counts();
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  List<String> rows(String sql) {
    return Ingestion.query(sink, sql);
  }

  /** Within the sink's folder, the hidden ones too, but not the log. */
  List<String> files() throws IOException {
    Path folder = folder();
    try (Stream<Path> files = Files.walk(folder)) {
      return files
          .filter(Files::isRegularFile)
          .map(file -> folder.relativize(file).toString())
          .filter(file -> !file.startsWith(".ingestion/log"))
          .toList();
    }
  }

  Path folder() {
    return Path.of(Ingestion.TABLES.table(sink).getSd().getLocation().replaceFirst("^file:", ""));
  }

  static List<String> lines(int count, String name) {
    return IntStream.rangeClosed(1, count).mapToObj(id -> id + "," + name + "," + id % 10).toList();
  }
}
