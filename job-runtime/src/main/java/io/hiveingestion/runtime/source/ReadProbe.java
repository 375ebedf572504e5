package io.hiveingestion.runtime.source;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;

/**
 * Tries the right to read, which nothing that an admin client asks for needs. A fetch from beyond
 * the end is answered at once and brings no record: it is either out of range or refused.
 */
final class ReadProbe {
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  private ReadProbe() {}

  /** Throws what the consumer does. Silence is left to the job. */
  static void run(KafkaSettings settings, Set<String> topics) {
    List<TopicPartition> partitions =
        topics.stream().map(topic -> new TopicPartition(topic, 0)).toList();
    KafkaConsumer<ByteBuffer, ByteBuffer> consumer = new KafkaConsumer<>(settings.reader());
    try {
      consumer.assign(partitions);
      partitions.forEach(partition -> consumer.seek(partition, Long.MAX_VALUE));
      while (consumer.paused().size() < partitions.size()) {
        try {
          consumer.poll(PATIENCE);
          return;
        } catch (OffsetOutOfRangeException allowed) {
          consumer.pause(allowed.partitions());
        }
      }
    } finally {
      consumer.close(CloseOptions.timeout(Duration.ZERO));
    }
  }
}
