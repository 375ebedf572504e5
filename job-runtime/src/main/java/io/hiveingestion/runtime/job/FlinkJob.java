package io.hiveingestion.runtime.job;

import io.hiveingestion.crds.spec.Durations;
import io.hiveingestion.crds.spec.IngestionSpec;
import io.hiveingestion.runtime.hive.FlinkSettings;
import io.hiveingestion.runtime.source.KafkaCluster;
import io.hiveingestion.runtime.source.KafkaSettings;
import io.hiveingestion.runtime.source.Poll;
import io.hiveingestion.runtime.source.Positions;
import io.hiveingestion.runtime.source.TopicSource;
import java.time.Duration;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.PrimitiveArrayTypeInfo;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.configuration.HeartbeatManagerOptions;
import org.apache.flink.configuration.JobManagerOptions;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.configuration.RestartStrategyOptions;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.configuration.WebOptions;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.graph.StreamGraph;

/** A launch as a Flink job, and Flink's settings, the same in pods and on a laptop. */
public final class FlinkJob {
  private FlinkJob() {}

  /** For the processes that run the job. */
  public static Configuration clusterSettings(IngestionSpec spec, int slots) {
    Configuration settings =
        FlinkSettings.forHadoop(spec.hive())
            .set(TaskManagerOptions.NUM_TASK_SLOTS, slots)
            // Only reports cross the network, and no operator has state.
            .set(
                TaskManagerOptions.NETWORK_MEMORY_MIN,
                MemorySize.ofMebiBytes(8)
                    .add(MemorySize.parse("128k").multiply(spec.runtime().parallelism())))
            .set(TaskManagerOptions.MANAGED_MEMORY_SIZE, MemorySize.ZERO)
            .set(HeartbeatManagerOptions.HEARTBEAT_INTERVAL, Duration.ofSeconds(1))
            .set(HeartbeatManagerOptions.HEARTBEAT_RPC_FAILURE_THRESHOLD, 5)
            .set(JobManagerOptions.EXECUTION_FAILOVER_STRATEGY, "full")
            .set(WebOptions.SUBMIT_ENABLE, false)
            .set(WebOptions.CANCEL_ENABLE, false);
    return withUserOptions(settings, spec);
  }

  /** With {@code untilCaughtUp}, the job ends when it has committed what Kafka holds now. */
  public static StreamGraph build(
      StreamExecutionEnvironment environment, Launch launch, boolean untilCaughtUp) {
    IngestionSpec spec = launch.plan().spec();
    environment.configure(withUserOptions(jobSettings(launch), spec));
    environment.setParallelism(spec.runtime().parallelism());
    TopicSource source =
        new TopicSource(
            KafkaSettings.of(spec),
            () -> launch.log().existingLast().stream().positions(),
            untilCaughtUp ? ends(spec) : null);
    environment
        .fromSource(source, WatermarkStrategy.noWatermarks(), "Kafka", Types.GENERIC(Poll.class))
        .transform(
            "Write",
            PrimitiveArrayTypeInfo.BYTE_PRIMITIVE_ARRAY_TYPE_INFO,
            new WriteOperator(launch))
        .global()
        .transform("Commit", Types.VOID, new CommitOperator(launch))
        .setParallelism(1);
    return environment.getStreamGraph();
  }

  /** The spec's rules let through only options that are safe to change. */
  private static Configuration withUserOptions(Configuration settings, IngestionSpec spec) {
    spec.runtime().flinkConfiguration().forEach(settings::setString);
    return settings;
  }

  private static Positions ends(IngestionSpec spec) {
    try (KafkaCluster kafka = new KafkaCluster(KafkaSettings.of(spec))) {
      return kafka.ends();
    }
  }

  private static Configuration jobSettings(Launch launch) {
    return new Configuration()
        .set(PipelineOptions.NAME, launch.plan().resource().name())
        // A poll is handed to the writer as it is, and never serialized.
        .set(PipelineOptions.OBJECT_REUSE, true)
        .set(PipelineOptions.AUTO_WATERMARK_INTERVAL, Duration.ZERO)
        // Reports go out with the barrier that follows them, so no thread need flush.
        .set(ExecutionOptions.BUFFER_TIMEOUT_ENABLED, false)
        .set(
            CheckpointingOptions.CHECKPOINTING_INTERVAL,
            Durations.parse(launch.plan().spec().sink().commitInterval()))
        .set(CheckpointingOptions.CHECKPOINTS_DIRECTORY, launch.checkpoints().toString())
        .set(CheckpointingOptions.CREATE_CHECKPOINT_SUB_DIR, false)
        // Publishing a backlog of many partitions is slow, but it is progress.
        .set(CheckpointingOptions.CHECKPOINTING_TIMEOUT, Duration.ofHours(1))
        .set(RestartStrategyOptions.RESTART_STRATEGY, "exponential-delay")
        .set(
            RestartStrategyOptions.RESTART_STRATEGY_EXPONENTIAL_DELAY_MAX_BACKOFF,
            Duration.ofSeconds(30))
        .set(
            RestartStrategyOptions.RESTART_STRATEGY_EXPONENTIAL_DELAY_RESET_BACKOFF_THRESHOLD,
            Duration.ofMinutes(5));
  }
}
