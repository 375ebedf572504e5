package io.hiveingestion.runtime.batch;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import io.hiveingestion.crds.check.InvalidSpecException;
import io.hiveingestion.crds.spec.IngestionSpec;
import io.hiveingestion.crds.status.Failure;
import io.hiveingestion.runtime.IngestionException;
import io.hiveingestion.runtime.hive.FlinkSettings;
import io.hiveingestion.runtime.job.LocalCluster;
import io.hiveingestion.runtime.plan.Functions;
import io.hiveingestion.runtime.plan.Plan;
import io.hiveingestion.runtime.plan.PlanContext;
import io.hiveingestion.runtime.query.FlinkCatalog;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.configuration.RestartStrategyOptions;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.TableException;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.table.catalog.hive.HiveCatalog;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.factories.Factory;
import org.apache.flink.table.planner.codegen.CodeGenException;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.utils.DataTypeUtils;

/**
 * Runs a query as a Flink batch job in this process. Flink plans, groups and joins; reading and
 * writing are ours.
 */
final class QueryScan implements BatchSource {
  /**
   * Flink serializes its operators, so they find their run's output by its key. The cluster is in
   * this JVM.
   */
  private static final Map<UUID, BatchOutput> OUTPUTS = new ConcurrentHashMap<>();

  private final UUID key = UUID.randomUUID();
  private final Functions functions;
  private final Configuration settings;
  private final StreamExecutionEnvironment environment;
  private final StreamTableEnvironment tables;
  private final Table query;

  QueryScan(String sql, IngestionSpec spec, PlanContext context) {
    functions = Functions.load(spec, context);
    settings = settings(spec);
    environment = new StreamExecutionEnvironment(settings, functions.classLoader());
    tables =
        StreamTableEnvironment.create(
            environment,
            EnvironmentSettings.newInstance()
                .inBatchMode()
                .withClassLoader(functions.classLoader())
                .build());
    tables.getConfig().setLocalTimeZone(FlinkSettings.zone(spec.zone()));
    functions.registerIn(tables);
    HiveScanSource.Factory sources = new HiveScanSource.Factory(context.warehouse(), key);
    FlinkCatalog.use(
        tables,
        spec.hive(),
        (name, hiveConf) ->
            new HiveCatalog(name, "default", hiveConf, null) {
              @Override
              public Optional<Factory> getFactory() {
                return Optional.of(sources);
              }
            });
    query = tables.sqlQuery(sql);
  }

  static BatchOutput output(UUID key) {
    return requireNonNull(OUTPUTS.get(key));
  }

  @Override
  public RowType columns() {
    return (RowType) query.getResolvedSchema().toPhysicalRowDataType().getLogicalType();
  }

  @Override
  @SuppressWarnings("deprecation") // The newer sinks bring a committer of their own.
  public void read(Plan plan, BatchOutput output) throws InterruptedException {
    try {
      tables
          .<RowData>toDataStream(query, DataTypeUtils.toInternalDataType(columns()))
          .addSink(new QuerySink(key, columns()));
    } catch (ValidationException | TableException | CodeGenException e) {
      // Some mistakes show only when Flink generates the code.
      throw new InvalidSpecException(
          "spec.source.hive.query", IngestionException.deepestMessage(e));
    }
    JobGraph job = environment.getStreamGraph().getJobGraph(functions.classLoader(), null);
    job.addJars(functions.jars());
    OUTPUTS.put(key, output);
    try (MiniCluster cluster = LocalCluster.start(settings)) {
      cluster.executeJobBlocking(job);
    } catch (InterruptedException e) {
      throw e;
    } catch (Exception e) {
      throw IngestionException.of(
              Failure.Reason.JOB_ERROR,
              "The query failed (%s). The table is as it was."
                  .formatted(Failure.in(Throwables.getStackTraceAsString(e)).message()))
          .causedBy(e);
    } finally {
      OUTPUTS.remove(key);
    }
  }

  private static Configuration settings(IngestionSpec spec) {
    int slots = spec.runtime().parallelism();
    return FlinkSettings.forHadoop(spec.hive())
        .set(ExecutionOptions.RUNTIME_MODE, RuntimeExecutionMode.BATCH)
        .set(CoreOptions.DEFAULT_PARALLELISM, slots)
        .set(TaskManagerOptions.NUM_TASK_SLOTS, slots)
        .set(PipelineOptions.OBJECT_REUSE, true)
        // Sorts and hash tables spill to disk past this.
        .set(
            TaskManagerOptions.MANAGED_MEMORY_SIZE,
            new MemorySize(Runtime.getRuntime().maxMemory() / 4))
        // A task that ran twice would write its rows twice.
        .set(RestartStrategyOptions.RESTART_STRATEGY, "none");
  }
}
