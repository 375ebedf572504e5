package io.hiveingestion.cli.sample;

import io.hiveingestion.crds.spec.StartFrom;
import io.hiveingestion.runtime.source.KafkaCluster;
import io.hiveingestion.runtime.source.KafkaErrors;
import io.hiveingestion.runtime.source.KafkaSettings;
import io.hiveingestion.runtime.source.Positions;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;

/** Reads the latest records of some topics. It joins no group, and commits nothing. */
public final class TopicSample {
  private static final Duration PATIENCE = Duration.ofSeconds(15);
  private static final int MOST_BYTES = 64 << 20;

  /** Some offsets hold no record, such as a transaction's marker. */
  private static final int SPARE_OFFSETS = 20;

  private TopicSample() {}

  /** Oldest first. */
  public static List<ConsumerRecord<ByteBuffer, ByteBuffer>> latest(
      KafkaSettings settings, KafkaCluster kafka, int most) {
    Positions ends = kafka.ends();
    Positions starts = kafka.starts(ends, new StartFrom.Earliest());
    Map<TopicPartition, Long> unread = ends.byPartition();
    unread.entrySet().removeIf(end -> end.getValue() <= starts.offset(end.getKey()));
    int each = most / Math.max(1, unread.size()) + SPARE_OFFSETS;

    List<ConsumerRecord<ByteBuffer, ByteBuffer>> records = new ArrayList<>();
    try (KafkaConsumer<ByteBuffer, ByteBuffer> consumer = consumer(settings)) {
      consumer.assign(List.copyOf(unread.keySet()));
      unread.forEach((partition, end) ->
          consumer.seek(partition, Math.max(starts.offset(partition), end - each)));
      Instant deadline = Instant.now().plus(PATIENCE);
      long bytes = 0;
      while (!unread.isEmpty() && bytes < MOST_BYTES && Instant.now().isBefore(deadline)) {
        for (ConsumerRecord<ByteBuffer, ByteBuffer> record :
            consumer.poll(Duration.ofMillis(100))) {
          records.add(record);
          bytes += Math.max(0, record.serializedValueSize());
        }
        unread.entrySet().removeIf(end -> consumer.position(end.getKey()) >= end.getValue());
      }
      if (records.isEmpty() && !unread.isEmpty()) {
        throw new KafkaException("no record came in " + PATIENCE.toSeconds() + " s");
      }
    } catch (KafkaException e) {
      throw new KafkaErrors(settings).explain(e);
    }
    records.sort(Comparator.comparingLong(ConsumerRecord::timestamp));
    return records.subList(Math.max(0, records.size() - most), records.size());
  }

  private static KafkaConsumer<ByteBuffer, ByteBuffer> consumer(KafkaSettings settings) {
    Properties properties = settings.reader();
    properties.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
    return new KafkaConsumer<>(properties);
  }
}
