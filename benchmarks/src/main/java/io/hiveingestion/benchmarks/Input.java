package io.hiveingestion.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Iterators;
import io.hiveingestion.sandbox.Topics;
import java.util.Iterator;
import java.util.List;
import org.apache.kafka.clients.producer.ProducerRecord;

/** A topic that holds so many of a workload's records. */
record Input(Workload workload, String topic, long records) {
  private static final List<Integer> PARTITIONS = List.of(0, 1, 2, 3);

  /** Records are dealt out in turn, so that event time moves alike in all partitions. */
  static Input load(Topics topics, Workload workload, String label, long records) {
    String topic = workload.name() + "_" + label;
    topics.create(topic, PARTITIONS.size());
    Iterator<Integer> turn = Iterators.cycle(PARTITIONS);
    topics.sendRecords(
        () ->
            workload
                .messages(records)
                .map(
                    text ->
                        new ProducerRecord<byte[], byte[]>(
                            topic, turn.next(), null, text.getBytes(UTF_8)))
                .iterator());
    return new Input(workload, topic, records);
  }
}
