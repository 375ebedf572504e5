package io.hiveingestion.runtime.commit;

import io.hiveingestion.crds.spec.TableName;
import io.hiveingestion.crds.status.Failure;
import io.hiveingestion.runtime.IngestionException;
import io.hiveingestion.runtime.hive.Metastore;
import io.hiveingestion.runtime.hive.TableDefinition;
import io.hiveingestion.runtime.hive.TableProperties;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Table;

/** The table that a log's files were written for. It outlasts a DROP TABLE, as the files do. */
public record LoggedTable(
    TableName name, String serde, Map<String, String> columns, List<String> keys)
    implements Serializable {
  public static LoggedTable of(Table table) {
    return new LoggedTable(
        new TableName(table.getDbName(), table.getTableName()),
        table.getSd().getSerdeInfo().getSerializationLib(),
        table.getSd().getCols().stream()
            .collect(Collectors.toMap(FieldSchema::getName, FieldSchema::getType)),
        TableDefinition.keys(table));
  }

  /**
   * Throws unless the given table, in the log's folder, is this one: perhaps renamed, or made again
   * just so.
   */
  public void requireSame(Table table, Metastore metastore) {
    LoggedTable other = of(table);
    String folder = table.getSd().getLocation();
    if (!name.equals(other.name)
        && metastore
            .table(name)
            .filter(owner ->
                TableFolders.of(owner.getSd().getLocation())
                    .table()
                    .equals(TableFolders.of(folder).table()))
            .isPresent()) {
      throw IngestionException.of(
          Failure.Reason.TABLE_MISMATCH,
          "The folder %s is that of the table %s. Give %s a spec.sink.location of its own."
              .formatted(folder, name, other.name));
    }
    // While the table stands, its definition is the metastore's to keep, and its owner's to change.
    if (TableProperties.isAdopted(table)) {
      return;
    }
    List<String> differences = new ArrayList<>();
    columns.forEach((column, type) -> {
      if (!type.equals(other.columns.getOrDefault(column, type))) {
        differences.add("%s as %s".formatted(column, type));
      }
    });
    if (!keys.equals(other.keys)) {
      differences.add("the partitions " + keys);
    }
    if (!serde.equals(other.serde)) {
      differences.add("the SerDe " + serde);
    }
    if (!differences.isEmpty()) {
      throw IngestionException.of(
          Failure.Reason.TABLE_MISMATCH,
          "The folder %s still holds the files of the dropped table %s, with %s, which %s would misread. To start afresh, delete the folder too. Else make the spec agree."
              .formatted(folder, name, String.join(", ", differences), other.name));
    }
  }
}
