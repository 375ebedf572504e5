package io.hiveingestion.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hiveingestion.sandbox.Topics;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.stream.LongStream;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;

/** For {@link StackClient}: a topic of JSON records with rising ids, in two partitions. */
record NumberTopic(Topics topics, String name) {
  private static final int PARTITIONS = 2;
  private static final long FIRST_SECOND = 1_700_000_000;

  /** A thousand records share a second of event time. */
  void send(long from, long to) throws ExecutionException, InterruptedException {
    if (!topics.admin().listTopics().names().get().contains(name)) {
      topics.create(name, PARTITIONS);
    }
    topics.sendRecords(() -> LongStream.range(from, to).mapToObj(this::record).iterator());
  }

  /** Returns the next id, and the longest time in milliseconds between two commits of the group. */
  String trickle(long firstId, String group, Path stop)
      throws ExecutionException, InterruptedException {
    long next = firstId;
    long committed = topics.committed(group);
    long lastCommit = Long.MAX_VALUE;
    long longestGap = 0;
    while (!Files.exists(stop)) {
      send(next, next + 10);
      next += 10;
      Thread.sleep(200);
      long now = System.currentTimeMillis();
      longestGap = Math.max(longestGap, now - lastCommit);
      long latest = topics.committed(group);
      if (latest > committed) {
        committed = latest;
        lastCommit = now;
      }
    }
    return next + " " + longestGap;
  }

  /** As retention would. */
  void deleteAll() throws ExecutionException, InterruptedException {
    for (int partition = 0; partition < PARTITIONS; partition++) {
      topics
          .admin()
          .deleteRecords(
              Map.of(new TopicPartition(name, partition), RecordsToDelete.beforeOffset(-1)))
          .all()
          .get();
    }
  }

  private ProducerRecord<byte[], byte[]> record(long id) {
    String json =
        "{\"id\":"
            + id
            + ",\"user_id\":\"user-"
            + id * 7919 % 1_000_003
            + "\",\"amount\":"
            + id % 9973
            + ".5,\"ts\":"
            + (FIRST_SECOND + id / 1000)
            + "}";
    return new ProducerRecord<>(name, (int) (id % PARTITIONS), null, json.getBytes(UTF_8));
  }
}
