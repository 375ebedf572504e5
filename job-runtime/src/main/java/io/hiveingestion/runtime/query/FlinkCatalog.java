package io.hiveingestion.runtime.query;

import io.hiveingestion.crds.spec.HiveSpec;
import io.hiveingestion.crds.spec.TableName;
import io.hiveingestion.runtime.hive.CatalogClient;
import io.hiveingestion.runtime.hive.HadoopWarehouse;
import io.hiveingestion.runtime.hive.HiveSettings;
import io.hiveingestion.runtime.hive.Metastore;
import java.util.function.BiFunction;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.catalog.hive.HiveCatalog;
import org.apache.hadoop.hive.conf.HiveConf;

/** A metastore, as Flink SQL sees it. */
public final class FlinkCatalog {
  private static final String NAME = "hive";

  private FlinkCatalog() {}

  /** Has the names of tables mean those in the metastore. */
  public static void use(
      TableEnvironment tables, HiveSpec hive, BiFunction<String, HiveConf, HiveCatalog> catalog) {
    try (Metastore metastore = new HadoopWarehouse(hive, false).metastore()) {
      // Hive's own client would retry at length, and then not say what it could not reach.
      metastore.table(new TableName("default", "any"));
    }
    CatalogClient.install();
    HiveConf hiveConf = new HiveConf();
    HiveSettings.of(hive).properties().forEach(hiveConf::set);
    hiveConf.setVar(HiveConf.ConfVars.METASTOREURIS, HiveSettings.of(hive).metastoreUri());
    tables.registerCatalog(NAME, catalog.apply(NAME, hiveConf));
    tables.useCatalog(NAME);
  }
}
