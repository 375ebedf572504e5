package io.hiveingestion.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.hadoop.hive.metastore.api.AlreadyExistsException;
import org.apache.hadoop.hive.metastore.api.Database;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.SerDeInfo;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.thrift.TException;

/** Makes tables of text lines, as a user would have with Hive, and adds files to them. */
final class SampleTables implements AutoCloseable {
  static final String DELIMITED = "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe";
  static final String OPENX_JSON = "org.openx.data.jsonserde.JsonSerDe";

  private final TableReader tables;

  SampleTables(String metastoreUri) {
    tables = new TableReader(metastoreUri);
  }

  /** The columns are as in SQL: "id bigint, name string". A table that exists is left as it is. */
  void createIfMissing(String name, String serde, String columns, List<String> lines) {
    if (tables.exists(name)) {
      return;
    }
    Table table = definition(name, serde, columns);
    try {
      ThriftHiveMetastore.Client client = tables.client();
      try {
        client.create_database(new Database(table.getDbName(), null, null, Map.of()));
      } catch (AlreadyExistsException e) {
        // Another table lives there.
      }
      client.create_table(table);
    } catch (TException e) {
      throw new IllegalStateException("Cannot create " + name + ": " + e, e);
    }
    insert(name, lines);
  }

  void insert(String name, List<String> lines) {
    SampleFiles.write(
        tables.table(name).getSd().getLocation() + "/part-" + UUID.randomUUID(),
        (String.join("\n", lines) + "\n").getBytes(UTF_8));
  }

  @Override
  public void close() {
    tables.close();
  }

  private static Table definition(String name, String serde, String columns) {
    StorageDescriptor files = new StorageDescriptor();
    for (String column : columns.split(", ", -1)) {
      String[] parts = column.split(" ", 2);
      files.addToCols(new FieldSchema(parts[0], parts[1], null));
    }
    files.setInputFormat("org.apache.hadoop.mapred.TextInputFormat");
    files.setOutputFormat("org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat");
    files.setSerdeInfo(new SerDeInfo(null, serde, Map.of("serialization.format", "1")));
    files.setNumBuckets(-1);
    String[] parts = name.split("\\.", 2);
    Table table = new Table();
    table.setDbName(parts[0]);
    table.setTableName(parts[1]);
    table.setSd(files);
    table.setPartitionKeys(List.of());
    table.setTableType("EXTERNAL_TABLE");
    table.putToParameters("EXTERNAL", "TRUE");
    return table;
  }
}
