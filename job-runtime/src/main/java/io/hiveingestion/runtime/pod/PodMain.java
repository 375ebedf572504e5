package io.hiveingestion.runtime.pod;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.hiveingestion.crds.JobPods;
import io.hiveingestion.crds.check.Problems;
import io.hiveingestion.crds.check.ResourceFile;
import io.hiveingestion.crds.spec.HiveSpec;
import io.hiveingestion.crds.spec.IngestionSpec;
import io.hiveingestion.crds.status.Failure;
import io.hiveingestion.runtime.Logs;
import io.hiveingestion.runtime.hive.HadoopWarehouse;
import io.hiveingestion.runtime.hive.Warehouse;
import io.hiveingestion.runtime.job.FlinkJob;
import io.hiveingestion.runtime.job.Launch;
import io.hiveingestion.runtime.plan.PlanContext;
import io.hiveingestion.runtime.plan.Planner;
import io.hiveingestion.runtime.query.SqlQuery;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Map;
import org.apache.flink.configuration.BlobServerOptions;
import org.apache.flink.configuration.ClusterOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ConfigurationUtils;
import org.apache.flink.configuration.DeploymentOptions;
import org.apache.flink.configuration.JobManagerOptions;
import org.apache.flink.configuration.NettyShuffleEnvironmentOptions;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.container.entrypoint.StandaloneApplicationClusterEntryPoint;
import org.apache.flink.runtime.taskexecutor.TaskExecutorResourceUtils;
import org.apache.flink.runtime.taskexecutor.TaskManagerRunner;
import org.apache.flink.util.ExceptionUtils;
import org.apache.flink.util.InstantiationUtil;

/**
 * The image's entry point: a JobManager, a TaskManager or a batch job, as {@link JobPods} lays
 * down, or one query.
 */
public final class PodMain {
  private static final String USAGE =
      "Arguments: jobmanager|taskmanager RESOURCE_FILE JOBMANAGER_HOST, or: batch RESOURCE_FILE RUN_ID, or: query METASTORE_URI SQL";

  private PodMain() {}

  public static void main(String[] args) throws IOException {
    switch (args.length == 3 ? args[0] : "") {
      case JobPods.JOB_MANAGER_ROLE -> jobManager(Path.of(args[1]), args[2]);
      case JobPods.TASK_MANAGER_ROLE -> taskManager(Path.of(args[1]), args[2]);
      case JobPods.BATCH_ROLE -> System.exit(BatchPod.run(Path.of(args[1]), args[2]));
      case "query" -> query(args[1], args[2]);
      default -> exit(2, USAGE);
    }
  }

  private static void jobManager(Path resource, String host) throws IOException {
    Launch launch;
    try {
      Problems problems = new Problems();
      ResourceFile file = ResourceFile.read(resource, problems);
      Warehouse warehouse = new HadoopWarehouse(file.spec().hive(), true);
      launch =
          Launch.begin(
              Planner.plan(file, problems, PlanContext.of(warehouse, Instant.now())), warehouse);
    } catch (RuntimeException e) {
      Files.writeString(
          Path.of(JobPods.TERMINATION_LOG),
          Failure.in(ExceptionUtils.stringifyException(e)).toLine());
      throw e;
    }
    Configuration settings =
        settings(launch.plan().spec(), host)
            // A job that has failed for good stays to be asked why. A restart would be a later
            // launch, and win.
            .set(DeploymentOptions.SHUTDOWN_ON_APPLICATION_FINISH, false);
    Path folder = Files.createTempDirectory("flink");
    Files.write(
        folder.resolve("config.yaml"),
        ConfigurationUtils.convertConfigToWritableLines(settings, true));
    Path launchFile =
        Files.write(folder.resolve("launch"), InstantiationUtil.serializeObject(launch));
    StandaloneApplicationClusterEntryPoint.main(
        new String[] {
          "--configDir",
          folder.toString(),
          "--job-classname",
          Application.class.getName(),
          launchFile.toString()
        });
  }

  private static void taskManager(Path resource, String host) {
    Configuration settings =
        settings(ResourceFile.read(resource).spec(), host)
            .set(
                TaskManagerOptions.HOST,
                requireNonNull(System.getenv(JobPods.POD_IP), JobPods.POD_IP))
            .set(TaskManagerOptions.RPC_PORT, String.valueOf(JobPods.TASK_MANAGER_RPC_PORT))
            .set(NettyShuffleEnvironmentOptions.DATA_PORT, JobPods.TASK_MANAGER_DATA_PORT);
    // The JVM's limits follow the container's, so Flink need not divide the memory up.
    TaskManagerRunner.runTaskManagerProcessSecurely(
        TaskExecutorResourceUtils.adjustForLocalExecution(settings));
  }

  private static Configuration settings(IngestionSpec spec, String host) {
    return FlinkJob.clusterSettings(spec, spec.runtime().slotsPerTaskManager())
        .set(JobManagerOptions.ADDRESS, host)
        .set(JobManagerOptions.PORT, JobPods.JOB_MANAGER_RPC_PORT)
        .set(JobManagerOptions.BIND_HOST, "0.0.0.0")
        .set(BlobServerOptions.PORT, String.valueOf(JobPods.BLOB_PORT))
        .set(RestOptions.PORT, JobPods.REST_PORT)
        .set(TaskManagerOptions.BIND_HOST, "0.0.0.0")
        .set(ClusterOptions.MAX_REGISTRATION_TIMEOUT, Duration.ofSeconds(2))
        .set(ClusterOptions.ERROR_REGISTRATION_DELAY, Duration.ofSeconds(1));
  }

  private static void query(String metastoreUri, String sql) {
    Logs.silenceLibraries();
    try {
      SqlQuery.print(
          new HiveSpec(metastoreUri, null, Map.of()),
          ZoneOffset.UTC,
          sql,
          new PrintWriter(System.out, true, UTF_8));
    } catch (SqlQuery.WrongStatement e) {
      exit(2, String.valueOf(e.getMessage()));
    } catch (RuntimeException e) {
      exit(1, Failure.in(ExceptionUtils.stringifyException(e)).message());
    }
    System.exit(0);
  }

  private static void exit(int code, String message) {
    System.err.println(message);
    System.exit(code);
  }
}
