package io.hiveingestion.runtime.job;

import io.hiveingestion.crds.status.Progress;
import io.hiveingestion.runtime.Ingestion;
import io.hiveingestion.runtime.commit.StreamState;
import io.hiveingestion.runtime.commit.stream.StreamCommitter;
import io.hiveingestion.runtime.hive.Metastore;
import io.hiveingestion.runtime.source.KafkaCluster;
import io.hiveingestion.runtime.source.KafkaSettings;
import io.hiveingestion.runtime.source.Poll;
import io.hiveingestion.runtime.source.Positions;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteBufferDeserializer;

/**
 * A job's own writers and committer, on the real servers, with the test in place of Flink and of
 * the clock.
 */
final class CrankedJob implements AutoCloseable {
  final Launch launch;
  final Deque<Runnable> chores = new ArrayDeque<>();
  boolean holdsChores;
  Instant now;

  private boolean runsChoresAtOnce;

  private final Ingestion ingestion;
  private final Metastore metastore;
  private final KafkaCluster kafka;
  private final KafkaConsumer<ByteBuffer, ByteBuffer> consumer;
  private final StreamCommitter committer;
  private final Map<Integer, ReportWriter> writers = new TreeMap<>();
  private final Map<TopicPartition, Long> positions = new HashMap<>();

  CrankedJob(Ingestion ingestion, Instant now) {
    this(ingestion, now, ingestion.launch());
  }

  CrankedJob(Ingestion ingestion, Instant now, Launch launch) {
    this.ingestion = ingestion;
    this.now = now;
    this.launch = launch;
    metastore = launch.warehouse().metastore();
    kafka = new KafkaCluster(KafkaSettings.of(launch.plan().spec()));
    committer = launch.streamCommitter(0, kafka, metastore, this::submit, () -> this.now);
    positions.putAll(stream().positions().byPartition());
    consumer =
        new KafkaConsumer<>(
            Map.of(
                "bootstrap.servers", Ingestion.SANDBOX.bootstrapServers(), "fetch.max.wait.ms", 0),
            new ByteBufferDeserializer(),
            new ByteBufferDeserializer());
  }

  /** Each Kafka partition has a writer of its own. */
  CrankedJob read(int number, int count) {
    TopicPartition partition = new TopicPartition(ingestion.topic, number);
    long from = positions.get(partition);
    consumer.assign(List.of(partition));
    consumer.seek(partition, from);
    List<ConsumerRecord<ByteBuffer, ByteBuffer>> records = new ArrayList<>();
    while (records.size() < count) {
      consumer.poll(Duration.ofSeconds(1)).forEach(records::add);
    }
    positions.put(partition, from + count);
    writers
        .computeIfAbsent(
            number, _ -> new ReportWriter(launch, launch.log().existingLast().writer().epoch(), 1))
        .add(
            new Poll.Read(
                partition,
                from,
                new Positions.Place(from + count, null),
                0,
                records.subList(0, count)));
    return this;
  }

  /** Sends the messages to the first Kafka partition, and commits them. */
  CrankedJob ingest(String... messages) {
    ingestion.sendTo(0, messages);
    return read(0, messages.length).commit();
  }

  /** Unless they are held, the merges and deletions that it starts are seen through. */
  CrankedJob commit() {
    committer.commit(
        writers.values().stream().flatMap(writer -> writer.report().stream()).toList());
    return holdsChores ? this : doChores();
  }

  /** As at the end of a run that was launched now, and read nothing. */
  void conclude() {
    runsChoresAtOnce = true;
    committer.conclude(List.of(), now.toEpochMilli());
  }

  CrankedJob doChores() {
    do {
      while (!chores.isEmpty()) {
        chores.remove().run();
      }
      committer.check();
    } while (!chores.isEmpty());
    return this;
  }

  CrankedJob after(Duration time) {
    now = now.plus(time);
    return this;
  }

  Progress progress() {
    return committer.progress();
  }

  StreamState stream() {
    return launch.log().existingLast().stream();
  }

  private void submit(Runnable chore) {
    if (runsChoresAtOnce) {
      chore.run();
    } else {
      chores.add(chore);
    }
  }

  @Override
  public void close() {
    writers.values().forEach(ReportWriter::close);
    consumer.close(CloseOptions.timeout(Duration.ZERO));
    kafka.close();
    metastore.close();
  }
}
