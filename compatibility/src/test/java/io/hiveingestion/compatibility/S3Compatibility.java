package io.hiveingestion.compatibility;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.hiveingestion.crds.spec.HiveSpec;
import io.hiveingestion.faults.HiveAccess;
import io.hiveingestion.faults.Job;
import io.hiveingestion.runtime.IngestionException;
import io.hiveingestion.runtime.hive.HadoopWarehouse;
import io.hiveingestion.runtime.hive.Storage;
import io.hiveingestion.sandbox.S3Server;
import io.hiveingestion.sandbox.Sandbox;
import io.hiveingestion.sandbox.TableReader;
import java.io.IOException;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class S3Compatibility {
  private static final String NOTE = ", {name: note, type: STRING}";

  private static S3Server store;
  private static Sandbox sandbox;
  private static TableReader reader;
  private static Storage storage;

  @BeforeAll
  static void start() throws IOException {
    store = S3Server.seaweedFs(Work.folder("seaweedfs"));
    sandbox = Sandbox.start(Work.folder("sandbox"), store);
    reader = new TableReader(sandbox.metastoreUri(), store.settings());
    storage =
        new HadoopWarehouse(new HiveSpec(sandbox.metastoreUri(), null, store.settings()), true)
            .storage(new Path(store.root() + "/"));
  }

  @AfterAll
  static void stop() {
    reader.close();
    sandbox.close();
    store.close();
  }

  @Test
  void ofSeveralWhoCreateOneFileExactlyOneWins() throws Exception {
    ExecutorService threads = Executors.newFixedThreadPool(8);
    for (int round = 0; round < 30; round++) {
      Path file = path("race/" + round);
      List<Future<Boolean>> results =
          threads.invokeAll(
              IntStream.range(0, 8)
                  .<Callable<Boolean>>mapToObj(
                      i -> () -> storage.createIfAbsent(file, new byte[] {(byte) i}))
                  .toList());
      int winner = storage.read(file).orElseThrow()[0];
      for (int i = 0; i < 8; i++) {
        assertThat(results.get(i).get()).isEqualTo(i == winner);
      }
    }
    threads.shutdown();
  }

  @Test
  void aFileOfSeveralPartsAppearsWholeOrNotAtAll() {
    byte[] content = new byte[40 << 20];
    new Random(1).nextBytes(content);

    assertThatThrownBy(() ->
            storage.write(
                path("large/failed"),
                out -> {
                  out.write(content);
                  throw new IOException("no more");
                }))
        .isInstanceOf(IngestionException.class);
    storage.write(path("large/staged"), out -> out.write(content));
    storage.move(path("large/staged"), path("large/a=b%2Fc d+é/whole"));
    storage.move(path("large/staged"), path("large/a=b%2Fc d+é/whole"));

    assertThat(storage.visibleLengths(path("large")))
        .isEqualTo(Map.of("a=b%2Fc d+é/whole", (long) content.length));
    assertThat(storage.read(path("large/a=b%2Fc d+é/whole")).orElseThrow()).isEqualTo(content);
  }

  @Test
  void cutUploadsLostRepliesAndAKillBetweenCopyAndDeleteLeaveEachRowOnce() throws Exception {
    Orders orders = new Orders(sandbox.bootstrapServers(), "cut");
    String spec = orders.spec(NOTE, ", location: '" + path("cut") + "'");
    try (Relay relay = new Relay(URI.create(store.settings().get(S3Server.ENDPOINT)).getPort())) {
      Map<String, String> settings = new HashMap<>(store.settings());
      settings.put(S3Server.ENDPOINT, "http://" + relay.address());
      // So that a failure reaches the job, and is not only the client's.
      settings.putAll(Map.of("fs.s3a.retry.limit", "1", "fs.s3a.attempts.maximum", "1"));
      HiveAccess hive = new HiveAccess(sandbox.metastoreUri(), settings);
      AtomicInteger cuts = new AtomicInteger();

      relay.cutRequests(bytes -> bytes.contains("PAR1") && cuts.incrementAndGet() > 0);
      orders.send(3000, 10);
      Job job = Work.start(spec, hive, "UTC", "run");
      await().atMost(Work.PATIENCE).until(() -> job.output().contains("The storage failed"));
      assertThat(cuts).hasPositiveValue();
      assertThat(orders.ids(reader)).isEmpty();
      relay.cutRequests(bytes -> false);
      orders.awaitEachOnce(reader);

      cuts.set(0);
      relay.cutRepliesTo(
          bytes -> bytes.matches("(?s)PUT \\S+/log/\\d+.*") && cuts.incrementAndGet() == 1);
      orders.send(100, 10);
      orders.awaitEachOnce(reader);
      assertThat(cuts).hasPositiveValue();

      cuts.set(0);
      relay.cutRequests(bytes ->
          bytes.matches("(?s)DELETE \\S+/staging/\\d+/part-.*") && cuts.incrementAndGet() > 0);
      orders.send(100, 10);
      await().atMost(Work.PATIENCE).until(() -> cuts.get() > 0);
      job.kill();
      assertThat(stagedFiles()).anyMatch(name -> name.endsWith(".parquet"));
      relay.cutRequests(bytes -> false);

      orders.send(200, 12);
      assertThat(Work.command(spec, hive, "run", "--until-caught-up") + job.output())
          .doesNotContain(settings.get("fs.s3a.secret.key"));
      orders.assertEachOnce(reader);
      assertThat(storage.exists(path("cut/hr=2025-03-09 10/_SUCCESS"))).isTrue();
      assertThat(stagedFiles()).isEmpty();
      Work.command(spec, hive, "audit");
    }
  }

  @Test
  void orcIsMergedThereAndABatchJobOverwritesATableFromIt() throws Exception {
    HiveAccess hive = new HiveAccess(sandbox.metastoreUri(), store.settings());
    Orders orders = new Orders(sandbox.bootstrapServers(), "merged");
    String stream = orders.spec(NOTE, ", format: orc, location: '" + path("merged") + "'");
    String batch =
        """
        source: {hive: {table: shop.merged}}
        sink: {table: shop.copy, mode: overwrite, location: '%s'}
        """
            .formatted(path("copy"));
    for (int hour : new int[] {10, 12}) {
      orders.send(10, 10);
      orders.send(100, hour);
      Work.command(stream, hive, "run", "--until-caught-up");
      Work.command(batch, hive, "run");
    }

    assertThat(storage.visibleFiles(path("merged/hr=2025-03-09 10"))).hasSize(1);
    assertThat(reader.query("shop.copy", "SELECT count(*), count(DISTINCT id) FROM t"))
        .containsExactly(List.of(220L, 220L));
  }

  @Test
  void aStoreThatIgnoresTheConditionIsFoundOut() throws IOException {
    try (S3Server careless = S3Server.rclone(Work.folder("rclone"))) {
      Map<String, String> settings = new HashMap<>(careless.settings());
      // Hadoop would hand out the client that it has for SeaweedFS's bucket of the same name.
      settings.put("fs.s3a.impl.disable.cache", "true");
      Storage other =
          new HadoopWarehouse(new HiveSpec(sandbox.metastoreUri(), null, settings), true)
              .storage(path("probes"));

      assertThatThrownBy(() -> other.requireExclusiveCreate(path("probes")))
          .hasMessageContainingAll("If-None-Match", "spec.sink.location");
    }
  }

  @Test
  void aJobThatCannotFenceOthersStopsBeforeItsFirstEntry() throws Exception {
    Map<String, String> settings = new HashMap<>(store.settings());
    settings.put("fs.s3a.create.conditional.enabled", "false");
    Orders orders = new Orders(sandbox.bootstrapServers(), "refused");
    String spec = orders.spec("", ", location: '" + path("refused") + "'");

    Job job = Work.start(spec, new HiveAccess(sandbox.metastoreUri(), settings), "UTC", "run");

    job.awaitExit(1, Work.PATIENCE);
    assertThat(job.output()).contains("If-None-Match", "conditional.enabled to true");
    assertThat(storage.list(path("refused/.ingestion/log"))).isEmpty();
  }

  private static List<String> stagedFiles() {
    return storage.visibleFiles(path("cut/.ingestion/staging"));
  }

  private static Path path(String name) {
    return new Path(store.root() + "/" + name);
  }
}
