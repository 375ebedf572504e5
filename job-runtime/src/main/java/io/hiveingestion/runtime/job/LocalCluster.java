package io.hiveingestion.runtime.job;

import io.hiveingestion.runtime.hive.FlinkSettings;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;

/** Flink inside this process. */
public final class LocalCluster {
  private LocalCluster() {}

  public static MiniCluster start(Configuration settings) throws Exception {
    FileSystem.initialize(settings, null);
    MiniCluster cluster =
        new MiniCluster(
            new MiniClusterConfiguration.Builder()
                .setConfiguration(FlinkSettings.onLoopback(settings))
                .setNumSlotsPerTaskManager(settings.get(TaskManagerOptions.NUM_TASK_SLOTS))
                .build());
    cluster.start();
    return cluster;
  }
}
