package io.hiveingestion.runtime.job;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.SocketException;
import java.net.URL;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.junit.jupiter.api.Test;

class LocalClusterTest {
  @Test
  void itsRestPortAnswersNothing() throws Exception {
    try (MiniCluster cluster = LocalCluster.start(new Configuration())) {
      URL settings = cluster.getRestAddress().get().resolve("/jobmanager/config").toURL();

      assertThatThrownBy(settings::openStream).isInstanceOf(SocketException.class);
    }
  }
}
