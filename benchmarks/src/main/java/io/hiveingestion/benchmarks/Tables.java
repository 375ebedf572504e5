package io.hiveingestion.benchmarks;

import io.hiveingestion.sandbox.TableReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.SerDeInfo;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.thrift.TException;

/** Makes the tables that no contender makes, in the default database. */
record Tables(TableReader reader, Path warehouse) {
  private static final String PARQUET_IO = "org.apache.hadoop.hive.ql.io.parquet.";

  enum Format {
    PARQUET(
        PARQUET_IO + "MapredParquetInputFormat",
        PARQUET_IO + "serde.ParquetHiveSerDe",
        "FORMAT parquet, COMPRESSION snappy"),
    JSON(
        "org.apache.hadoop.mapred.TextInputFormat",
        "org.openx.data.jsonserde.JsonSerDe",
        "FORMAT csv, HEADER false, QUOTE '', ESCAPE ''");

    private final String input;
    private final String serde;
    private final String copyOptions;

    Format(String input, String serde, String copyOptions) {
      this.input = input;
      this.serde = serde;
      this.copyOptions = copyOptions;
    }
  }

  /**
   * The columns are as in "id bigint, name string". The rows are those of a query in DuckDB's SQL.
   */
  void create(String name, Format format, String columns, String rows) {
    StorageDescriptor files = new StorageDescriptor();
    Stream.of(columns.split(", ", -1))
        .map(column -> column.split(" ", 2))
        .forEach(parts -> files.addToCols(new FieldSchema(parts[0], parts[1], null)));
    files.setInputFormat(format.input);
    files.setSerdeInfo(new SerDeInfo(null, format.serde, Map.of()));
    Table table =
        new Table(
            name,
            "default",
            null,
            0,
            0,
            0,
            files,
            List.of(),
            Map.of(),
            null,
            null,
            "MANAGED_TABLE");
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duckDb.createStatement()) {
      reader.client().create_table(table);
      statement.execute("COPY (%s) TO '%s' (%s)".formatted(rows, fileOf(name), format.copyOptions));
    } catch (SQLException | TException e) {
      throw new IllegalStateException("Cannot make the table " + name, e);
    }
  }

  Path fileOf(String table) {
    return warehouse.resolve(table).resolve("rows");
  }

  /** For a folder of hourly partitions, whose writer tells the metastore nothing. */
  void register(String name, String like) throws IOException {
    Path folder = warehouse.resolve(name);
    Table table = reader.table(like);
    table.setTableName(name);
    table.getSd().setLocation("file:" + folder);
    try (Stream<Path> hours =
        Files.find(
            folder, 2, (path, attributes) -> path.getFileName().toString().startsWith("hr="))) {
      reader.client().create_table(table);
      for (Path hour : hours.toList()) {
        reader
            .client()
            .append_partition_by_name("default", name, folder.relativize(hour).toString());
      }
    } catch (TException e) {
      throw new IllegalStateException("Cannot register the table " + name, e);
    }
  }
}
