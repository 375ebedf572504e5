package io.hiveingestion.sandbox;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.nio.file.Path;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.Set;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Table;

/** Shows Parquet files to DuckDB as the view {@code t}, with the columns of a Hive table. */
final class TableView implements AutoCloseable {
  private static final String NULL_PARTITION = "__HIVE_DEFAULT_PARTITION__";

  private final Table table;
  private final Connection duckDb;
  private final List<String> paths = new ArrayList<>();
  private final List<String> pathsWithPartitionValues = new ArrayList<>();

  TableView(Table table) throws SQLException {
    this.table = table;
    Properties offline = new Properties();
    offline.setProperty("autoinstall_known_extensions", "false");
    offline.setProperty("autoload_known_extensions", "false");
    duckDb = DriverManager.getConnection("jdbc:duckdb:", offline);
  }

  void add(List<Path> files, List<String> partitionValues) {
    String values =
        partitionValues.stream()
            .map(value -> value.equals(NULL_PARTITION) ? "NULL" : DuckDbSql.literal(value))
            .collect(joining(", "));
    for (Path file : files) {
      String path = DuckDbSql.literal(file.toString());
      paths.add(path);
      pathsWithPartitionValues.add("(%s, [%s]::VARCHAR[])".formatted(path, values));
    }
  }

  List<List<Object>> query(String sql) throws SQLException {
    if (paths.isEmpty()) {
      execute("CREATE TABLE stored (__file VARCHAR)");
      execute("CREATE TABLE files (__file VARCHAR, __partition VARCHAR[])");
    } else {
      execute(
          """
          CREATE VIEW stored AS FROM read_parquet(
            %s, filename = '__file', union_by_name = true, hive_partitioning = false)
          """
              .formatted(paths));
      execute(
          "CREATE TABLE files (__file, __partition) AS VALUES "
              + String.join(", ", pathsWithPartitionValues));
    }
    execute("CREATE VIEW t AS SELECT " + columns() + " FROM stored JOIN files USING (__file)");
    return rows(sql);
  }

  @Override
  public void close() throws SQLException {
    duckDb.close();
  }

  /** Stored columns are not cast, so that a file of the wrong type shows. */
  private String columns() throws SQLException {
    Set<String> stored =
        rows("DESCRIBE stored").stream()
            .map(row -> row.getFirst().toString().toLowerCase(Locale.ROOT))
            .collect(toSet());
    List<String> columns = new ArrayList<>();
    for (FieldSchema column : table.getSd().getCols()) {
      String name = DuckDbSql.identifier(column.getName());
      columns.add(stored.contains(column.getName()) ? name : typed("NULL", column));
    }
    for (int i = 0; i < table.getPartitionKeysSize(); i++) {
      columns.add(typed("__partition[" + (i + 1) + "]", table.getPartitionKeys().get(i)));
    }
    return String.join(", ", columns);
  }

  private static String typed(String value, FieldSchema column) {
    return "CAST(%s AS %s) AS %s"
        .formatted(value, DuckDbSql.type(column.getType()), DuckDbSql.identifier(column.getName()));
  }

  private void execute(String sql) throws SQLException {
    try (Statement statement = duckDb.createStatement()) {
      statement.execute(sql);
    }
  }

  private List<List<Object>> rows(String sql) throws SQLException {
    try (Statement statement = duckDb.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      int width = result.getMetaData().getColumnCount();
      List<List<Object>> rows = new ArrayList<>();
      while (result.next()) {
        List<Object> row = new ArrayList<>();
        for (int i = 1; i <= width; i++) {
          row.add(plain(result.getObject(i)));
        }
        rows.add(row);
      }
      return rows;
    }
  }

  /** JDBC's handles become values that can be compared after the connection is closed. */
  private static Object plain(Object value) throws SQLException {
    if (value instanceof Blob blob) {
      return blob.getBytes(1, (int) blob.length());
    }
    if (value instanceof Array array) {
      return Arrays.asList((Object[]) array.getArray());
    }
    return value;
  }
}
