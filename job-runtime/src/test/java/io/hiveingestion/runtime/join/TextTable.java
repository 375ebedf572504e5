package io.hiveingestion.runtime.join;

import io.hiveingestion.crds.spec.TableName;
import io.hiveingestion.runtime.Ingestion;
import io.hiveingestion.runtime.TestSpec;
import io.hiveingestion.runtime.hive.FileLayout;
import io.hiveingestion.runtime.hive.HadoopWarehouse;
import io.hiveingestion.runtime.hive.Metastore;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.SerDeInfo;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;

/** A dimension in the sandbox's metastore, as text with commas. Columns are "name type". */
final class TextTable {
  private static final AtomicInteger COUNT = new AtomicInteger();

  final TableName name = new TableName("dims", "d" + COUNT.incrementAndGet());
  final Path folder;

  TextTable(String... columns) {
    this(List.of(), columns);
  }

  TextTable(List<String> partitionKeys, String... columns) {
    StorageDescriptor files = new StorageDescriptor();
    files.setCols(fields(List.of(columns)));
    files.setInputFormat(FileLayout.TEXT_INPUT);
    files.setSerdeInfo(
        new SerDeInfo(
            null,
            "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe",
            Map.of("field.delim", ",")));
    Table table = new Table();
    table.setDbName(name.database());
    table.setTableName(name.table());
    table.setSd(files);
    table.setTableType("MANAGED_TABLE");
    table.setPartitionKeys(fields(partitionKeys));
    try (Metastore metastore = metastore()) {
      metastore.create(table);
      folder = Path.of(URI.create(metastore.existingTable(name).getSd().getLocation()));
    }
  }

  /** A spec with these source columns that joins this table as {@code dim}. */
  TestSpec joined(String join, String... columns) {
    return TestSpec.of(columns)
        .with("hive.metastoreUri", Ingestion.SANDBOX.metastoreUri())
        .with("joins", "[{name: dim, table: %s, %s}]".formatted(name, join));
  }

  /** Its folder is named as its value. */
  TextTable partition(String value) throws IOException {
    try (Metastore metastore = metastore()) {
      StorageDescriptor files = metastore.existingTable(name).getSd();
      files.setLocation("file:" + Files.createDirectories(folder.resolve(value)));
      metastore.addPartitions(
          name,
          List.of(
              new Partition(List.of(value), name.database(), name.table(), 0, 0, files, Map.of())));
    }
    return this;
  }

  TextTable write(String file, String... lines) throws IOException {
    return write(file, List.of(lines));
  }

  TextTable write(String file, Iterable<String> lines) throws IOException {
    Path draft = Files.write(folder.resolve(".draft"), lines);
    Files.move(draft, folder.resolve(file), StandardCopyOption.ATOMIC_MOVE);
    return this;
  }

  /** Makes it look as if no one has written here for a day. */
  TextTable aged() throws IOException {
    try (Stream<Path> paths = Files.walk(folder)) {
      for (Path path : paths.toList()) {
        Files.setLastModifiedTime(path, FileTime.from(Instant.now().minus(Duration.ofDays(1))));
      }
    }
    return this;
  }

  static Metastore metastore() {
    TestSpec spec =
        TestSpec.of("id INT").with("hive.metastoreUri", Ingestion.SANDBOX.metastoreUri());
    return new HadoopWarehouse(spec.plan().spec().hive(), false).metastore();
  }

  private static List<FieldSchema> fields(List<String> columns) {
    return columns.stream()
        .map(column -> column.split(" ", 2))
        .map(parts -> new FieldSchema(parts[0], parts[1], null))
        .toList();
  }
}
