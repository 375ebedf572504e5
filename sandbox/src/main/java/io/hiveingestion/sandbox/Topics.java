package io.hiveingestion.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsResult.ListOffsetsResultInfo;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Makes and fills Kafka topics, with the version of the Kafka client that its user has. */
public final class Topics implements AutoCloseable {
  /** Room for a message of 20 MB and its envelope. */
  public static final int MAX_REQUEST_BYTES = 21 << 20;

  private final Admin admin;
  private final Producer<byte[], byte[]> producer;

  public Topics(String bootstrapServers) {
    admin = Admin.create(Map.of("bootstrap.servers", bootstrapServers));
    producer =
        new KafkaProducer<>(
            Map.of(
                "bootstrap.servers",
                bootstrapServers,
                "max.request.size",
                MAX_REQUEST_BYTES,
                "batch.size",
                256 << 10,
                "linger.ms",
                20),
            new ByteArraySerializer(),
            new ByteArraySerializer());
  }

  /** Creates a topic, and returns when it takes records. */
  public void create(String topic, int partitions) {
    await(admin.createTopics(List.of(new NewTopic(topic, partitions, (short) 1))).all());
    // The controller has answered, but the broker may not know of the topic yet. The producer waits
    // until it does.
    producer.partitionsFor(topic);
    // Only a partition's leader answers this, and the client retries until there is one.
    endOffsets(topic, partitions);
  }

  /** Sends each value as UTF-8 with no key, and returns when the broker has them all. */
  public void send(String topic, List<String> values) {
    sendRecords(
        values.stream()
            .map(value -> new ProducerRecord<byte[], byte[]>(topic, value.getBytes(UTF_8)))
            .toList());
  }

  /** Sends the records, and returns when the broker has them all. */
  @SuppressWarnings("FutureReturnValueIgnored") // The callback sees each failure.
  public void sendRecords(Iterable<ProducerRecord<byte[], byte[]>> records) {
    AtomicReference<Exception> firstFailure = new AtomicReference<>();
    for (ProducerRecord<byte[], byte[]> record : records) {
      producer.send(record, (metadata, failure) -> firstFailure.compareAndSet(null, failure));
      if (firstFailure.get() != null) {
        break;
      }
    }
    producer.flush();
    Exception failure = firstFailure.get();
    if (failure != null) {
      throw new IllegalStateException("Kafka did not take a record: " + failure, failure);
    }
  }

  /** The sum of a group's offsets, which is how many records it has read. */
  public long committed(String group) {
    return await(admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata())
        .values()
        .stream()
        .mapToLong(OffsetAndMetadata::offset)
        .sum();
  }

  public Admin admin() {
    return admin;
  }

  @Override
  public void close() {
    producer.close();
    admin.close();
  }

  boolean exists(String topic) {
    return await(admin.listTopics().names()).contains(topic);
  }

  /** The end offsets of a topic's first so many partitions. */
  List<Long> endOffsets(String topic, int partitions) {
    Map<TopicPartition, OffsetSpec> request =
        IntStream.range(0, partitions)
            .boxed()
            .collect(
                toMap(index -> new TopicPartition(topic, index), index -> OffsetSpec.latest()));
    return await(admin.listOffsets(request).all()).values().stream()
        .map(ListOffsetsResultInfo::offset)
        .toList();
  }

  private static <T> T await(Future<T> answer) {
    try {
      return answer.get();
    } catch (ExecutionException e) {
      throw new IllegalStateException("A request to Kafka failed: " + e.getCause(), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("Interrupted while waiting for Kafka", e);
    }
  }
}
