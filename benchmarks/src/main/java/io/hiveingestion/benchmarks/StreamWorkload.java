package io.hiveingestion.benchmarks;

import com.google.common.collect.Iterators;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Messages whose event time moves through six hours, a few seconds out of order. */
interface StreamWorkload extends Workload {
  List<Integer> PARTITIONS = List.of(0, 1, 2, 3);
  long START = Instant.parse("2020-06-29T21:00:00Z").toEpochMilli();
  int DISORDER_MILLIS = 3_000;
  long SPAN_MILLIS = Duration.ofHours(6).toMillis() - DISORDER_MILLIS;

  record Message(long time, ByteBuffer value) {}

  byte[] message(long number, long time, Random random);

  default Stream<Message> messages(long count) {
    Random random = new Random(1);
    return LongStream.range(0, count)
        .mapToObj(number -> {
          long time = START + number * SPAN_MILLIS / count + random.nextInt(DISORDER_MILLIS);
          return new Message(time, ByteBuffer.wrap(message(number, time, random)));
        });
  }

  @Override
  default void warm(Servers servers, String topic, long records) {
    ReadOnly.read(
        Map.of("bootstrap.servers", servers.sandbox().bootstrapServers()), topic, records);
  }

  /** Records are dealt out in turn, so that event time moves alike in all partitions. */
  @Override
  default void load(Servers servers, String topic, long records) {
    servers.topics().create(topic, PARTITIONS.size());
    Iterator<Integer> turn = Iterators.cycle(PARTITIONS);
    servers
        .topics()
        .sendRecords(() ->
            messages(records)
                .map(message ->
                    new ProducerRecord<byte[], byte[]>(
                        topic, turn.next(), message.time(), null, message.value().array()))
                .iterator());
  }
}
