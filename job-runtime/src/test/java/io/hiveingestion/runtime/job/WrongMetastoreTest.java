package io.hiveingestion.runtime.job;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hiveingestion.runtime.Ingestion;
import io.hiveingestion.runtime.TestSpec;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.Map;
import org.apache.thrift.TBaseProcessor;
import org.apache.thrift.server.TServer;
import org.apache.thrift.server.TSimpleServer;
import org.apache.thrift.transport.TServerSocket;
import org.junit.jupiter.api.Test;

/** Settings of {@code spec.hive} that lead to no metastore that we can use. */
class WrongMetastoreTest {
  private final Ingestion ingestion = new Ingestion(TestSpec.of("id INT"), 1);

  @Test
  void kafkasPortIsNamed() {
    ingestion.spec.with("hive.metastoreUri", "thrift://" + Ingestion.SANDBOX.bootstrapServers());

    assertThatThrownBy(ingestion::launch)
        .hasMessageContaining("Check that the port in spec.hive.metastoreUri is a metastore's");
  }

  @Test
  void aVersionThatLacksOurCallsIsNamed() throws Exception {
    try (ServerSocket socket = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
      TServer noCalls =
          new TSimpleServer(
              new TServer.Args(new TServerSocket(socket))
                  .processor(new TBaseProcessor<Object>(new Object(), Map.of()) {}));
      Thread.ofPlatform().daemon().start(noCalls::serve);
      ingestion.spec.with("hive.metastoreUri", "thrift://127.0.0.1:" + socket.getLocalPort());

      try {
        assertThatThrownBy(ingestion::launch)
            .hasMessageContaining("is of a version that is not supported");
      } finally {
        noCalls.stop();
      }
    }
  }

  @Test
  void aSecretThatWasNotGivenIsNamed() {
    ingestion.spec.with("hive.secretProperties", "{fs.s3a.secret.key: {name: store, key: key}}");

    assertThatThrownBy(ingestion::launch)
        .hasMessageContainingAll("spec.hive.secretProperties[fs.s3a.secret.key]", "--secrets DIR");
  }
}
