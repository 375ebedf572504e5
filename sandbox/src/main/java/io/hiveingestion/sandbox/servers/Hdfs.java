package io.hiveingestion.sandbox.servers;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.hdfs.server.datanode.DataNode;
import org.apache.hadoop.hdfs.server.namenode.NameNode;
import org.apache.hadoop.metrics2.lib.DefaultMetricsSystem;

/** An HDFS name node and one data node, with permissions off. */
final class Hdfs {
  private Hdfs() {}

  static void start(Path folder, String host, int port) throws IOException, InterruptedException {
    // Lets the two nodes share a JVM.
    DefaultMetricsSystem.setMiniClusterMode(true);
    Configuration settings = settings(folder, host, port);
    if (!Files.exists(folder.resolve("name"))) {
      NameNode.format(settings);
    }
    NameNode nameNode = NameNode.createNameNode(new String[0], settings);
    DataNode.createDataNode(new String[0], settings);
    while (nameNode.isInSafeMode() || nameNode.getNamesystem().getCapacityRemaining() == 0) {
      Thread.sleep(50);
    }
  }

  private static Configuration settings(Path folder, String host, int port) {
    Configuration settings = new HdfsConfiguration();
    settings.set("fs.defaultFS", "hdfs://" + host + ":" + port);
    settings.set("dfs.namenode.name.dir", folder.resolve("name").toUri().toString());
    settings.set("dfs.datanode.data.dir", folder.resolve("data").toUri().toString());
    settings.set("dfs.permissions.enabled", "false");
    settings.set("dfs.replication", "1");
    settings.set("dfs.namenode.safemode.extension", "0");

    // Clients learn the data node's address from the name node, so any free port will do.
    settings.set("dfs.namenode.http-address", host + ":0");
    settings.set("dfs.datanode.address", host + ":0");
    settings.set("dfs.datanode.ipc.address", host + ":0");
    settings.set("dfs.datanode.http.address", host + ":0");
    settings.set("dfs.datanode.hostname", host);
    // A pod's address need not have a name.
    settings.set("dfs.namenode.datanode.registration.ip-hostname-check", "false");
    return settings;
  }
}
