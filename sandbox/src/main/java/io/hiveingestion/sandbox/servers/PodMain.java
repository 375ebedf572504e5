package io.hiveingestion.sandbox.servers;

import io.hiveingestion.sandbox.Samples;
import io.hiveingestion.sandbox.Topics;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;

/** The image's entry point: runs one server of {@code examples/stack}, with its sample data. */
public final class PodMain {
  /** For the readiness probe. It is outside the volume, so a restarted container lacks it. */
  private static final Path READY = Path.of("/tmp/ready");

  private PodMain() {}

  public static void main(String[] arguments) throws Exception {
    Servers.start(arguments);
    if (arguments[0].equals("kafka")) {
      try (Topics topics = new Topics(arguments[1] + ":" + arguments[2])) {
        Samples.load(topics);
      }
    } else if (arguments[0].equals("metastore")) {
      Samples.loadTables("thrift://" + arguments[1] + ":" + arguments[2]);
      Samples.copyFunctionsTo(
          URI.create(arguments[3]).resolve("/examples/functions.jar").toString());
    }
    Files.writeString(READY, "");
    Thread.currentThread().join();
  }
}
