package io.hiveingestion.runtime.query;

import io.hiveingestion.crds.spec.HiveSpec;
import io.hiveingestion.runtime.IngestionException;
import io.hiveingestion.runtime.hive.FlinkSettings;
import java.io.PrintWriter;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.TimeZone;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.connectors.hive.HiveOptions;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.SqlParserException;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.api.TableResult;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.api.internal.TableResultInternal;
import org.apache.flink.table.catalog.hive.HiveCatalog;
import org.apache.flink.table.utils.print.PrintStyle;

/** Runs one statement of stock Flink SQL over a metastore's tables, in this process. */
public final class SqlQuery {
  /** The statement is at fault, and not the tables or their storage. */
  public static final class WrongStatement extends RuntimeException {
    WrongStatement(Exception cause) {
      super("The statement is wrong: " + IngestionException.deepestMessage(cause), cause);
    }
  }

  private SqlQuery() {}

  /** Prints the result as a table. */
  public static void print(HiveSpec hive, ZoneId zone, String sql, PrintWriter out) {
    // Flink's readers shift Parquet times to the JVM's zone, and ours are to be shown as they are
    // stored.
    TimeZone.setDefault(TimeZone.getTimeZone(ZoneOffset.UTC));
    TableResult result;
    try {
      result = environment(hive, zone).executeSql(sql);
    } catch (ValidationException | SqlParserException e) {
      throw new WrongStatement(e);
    }
    TableResultInternal rows = (TableResultInternal) result;
    PrintStyle.tableauWithDataInferredColumnWidths(
            result.getResolvedSchema(),
            rows.getRowDataToStringConverter(),
            Integer.MAX_VALUE,
            false,
            false)
        .print(rows.collectInternal(), out);
  }

  public static TableEnvironment environment(HiveSpec hive, ZoneId zone) {
    Configuration settings =
        FlinkSettings.onLoopback(FlinkSettings.forHadoop(hive))
            .set(CoreOptions.DEFAULT_PARALLELISM, 1)
            .set(HiveOptions.TABLE_EXEC_HIVE_INFER_SOURCE_PARALLELISM, false)
            // Hive's own readers: Flink's Parquet reader gets empty and nested collections wrong.
            .set(HiveOptions.TABLE_EXEC_HIVE_FALLBACK_MAPRED_READER, true);
    TableEnvironment tables =
        TableEnvironment.create(
            EnvironmentSettings.newInstance().inBatchMode().withConfiguration(settings).build());
    tables.getConfig().setLocalTimeZone(FlinkSettings.zone(zone));
    FlinkCatalog.use(
        tables, hive, (name, hiveConf) -> new HiveCatalog(name, "default", hiveConf, null));
    return tables;
  }
}
