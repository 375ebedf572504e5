package io.hiveingestion.runtime.source;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import io.hiveingestion.crds.status.Failure;
import io.hiveingestion.runtime.IngestionException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.connector.kafka.source.split.KafkaPartitionSplit;
import org.apache.flink.core.io.InputStatus;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.LogTruncationException;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Polls Kafka in the task's own thread, and copies no record. Flink's state says only which
 * partitions are this reader's: where to read them comes from the commit log, on every attempt.
 */
final class TopicReader implements SourceReader<Poll, KafkaPartitionSplit> {
  /** The longest that a checkpoint waits for this thread. */
  private static final Duration LONG_POLL = Duration.ofMillis(200);

  /** Brokers hardly wait for records, so a reader that has read all waits by itself. */
  private static final Duration REST = Duration.ofMillis(250);

  /** After this many rests with no record, they are longer: polls are much of an idle job's CPU. */
  private static final int SHORT_RESTS = 20;

  private static final Duration LONG_REST = Duration.ofMillis(750);

  private final KafkaSettings settings;
  private final Supplier<Positions> committed;
  private final @Nullable Positions stopAt;
  private final Map<TopicPartition, Positions.Place> positions = new HashMap<>();
  private final List<KafkaPartitionSplit> splits = new ArrayList<>();
  private CompletableFuture<Void> hasWork = new CompletableFuture<>();
  private @Nullable KafkaConsumer<ByteBuffer, ByteBuffer> consumer;
  private boolean allAssigned;
  private long rests;

  TopicReader(KafkaSettings settings, Supplier<Positions> committed, @Nullable Positions stopAt) {
    this.settings = settings;
    this.committed = Suppliers.memoize(committed::get);
    this.stopAt = stopAt;
  }

  @Override
  public void start() {}

  @Override
  public void addSplits(List<KafkaPartitionSplit> added) {
    splits.addAll(added);
    hasWork.complete(null);
  }

  @Override
  public void notifyNoMoreSplits() {
    allAssigned = true;
    hasWork.complete(null);
  }

  @Override
  public CompletableFuture<Void> isAvailable() {
    return hasWork;
  }

  @Override
  public InputStatus pollNext(ReaderOutput<Poll> output) {
    if (splits.isEmpty()) {
      return allAssigned ? InputStatus.END_OF_INPUT : InputStatus.NOTHING_AVAILABLE;
    }
    KafkaConsumer<ByteBuffer, ByteBuffer> kafka = assigned();
    Positions ends = stopAt;
    if (allAssigned
        && ends != null
        && positions.entrySet().stream()
            .allMatch(at -> at.getValue().offset() >= ends.offset(at.getKey()))) {
      return InputStatus.END_OF_INPUT;
    }
    boolean behind =
        positions.keySet().stream().anyMatch(each -> kafka.currentLag(each).orElse(1) > 0);
    List<Poll.Read> reads;
    try {
      reads = reads(kafka, kafka.poll(behind ? LONG_POLL : KafkaSettings.FETCH_WAIT));
    } catch (LogTruncationException e) {
      reads = rewind(kafka, e);
    } catch (OffsetOutOfRangeException e) {
      reads = skipDeleted(kafka, e.partitions());
    }
    if (!reads.isEmpty()) {
      rests = 0;
      reads.forEach(read -> positions.put(read.partition(), read.to()));
      output.collect(
          new Poll(
              reads,
              positions.keySet().stream()
                  .mapToLong(partition -> kafka.currentLag(partition).orElse(0))
                  .sum()));
    } else if (!behind) {
      Duration rest = rests++ < SHORT_RESTS ? REST : LONG_REST;
      hasWork =
          new CompletableFuture<Void>()
              .completeOnTimeout(null, rest.toMillis(), TimeUnit.MILLISECONDS);
      return InputStatus.NOTHING_AVAILABLE;
    }
    return InputStatus.MORE_AVAILABLE;
  }

  @Override
  public List<KafkaPartitionSplit> snapshotState(long checkpoint) {
    return List.copyOf(splits);
  }

  @Override
  public void close() {
    if (consumer != null) {
      consumer.close(CloseOptions.timeout(Duration.ZERO));
    }
  }

  /**
   * Not done in addSplits, which Flink calls for restored splits before the attempt has the log.
   */
  private KafkaConsumer<ByteBuffer, ByteBuffer> assigned() {
    if (consumer == null) {
      consumer = new KafkaConsumer<>(settings.reader());
    }
    if (positions.size() < splits.size()) {
      List<TopicPartition> partitions =
          splits.stream().map(KafkaPartitionSplit::getTopicPartition).toList();
      consumer.assign(partitions);
      for (TopicPartition partition : partitions) {
        if (positions.putIfAbsent(partition, committed.get().place(partition)) == null) {
          consumer.seek(partition, committed.get().place(partition).toKafka());
        }
      }
    }
    return consumer;
  }

  private List<Poll.Read> reads(
      KafkaConsumer<ByteBuffer, ByteBuffer> kafka, ConsumerRecords<ByteBuffer, ByteBuffer> polled) {
    List<Poll.Read> reads = new ArrayList<>();
    positions.forEach((partition, from) -> {
      List<ConsumerRecord<ByteBuffer, ByteBuffer>> records = polled.records(partition);

      long to = from.offset();
      Integer leaderEpoch = from.leaderEpoch();
      if (!records.isEmpty()) {
        ConsumerRecord<ByteBuffer, ByteBuffer> last = records.getLast();
        to = last.offset() + 1;
        leaderEpoch = last.leaderEpoch().orElse(null);
      }
      try {
        // Goes past transaction markers too.
        to = Math.max(to, kafka.position(partition, Duration.ZERO));
      } catch (TimeoutException e) {
        // The partition's leader is changing, and a later poll will tell.
      }
      if (to > from.offset()) {
        reads.add(
            new Poll.Read(
                partition, from.offset(), new Positions.Place(to, leaderEpoch), 0, records));
      }
    });
    return reads;
  }

  /**
   * After an unclean election Kafka gives offsets out again, to other records, which must be read
   * too.
   */
  private List<Poll.Read> rewind(
      KafkaConsumer<ByteBuffer, ByteBuffer> kafka, LogTruncationException truncation) {
    if (truncation.divergentOffsets().isEmpty()) {
      throw lostItsEnd(truncation.offsetOutOfRangePartitions()).causedBy(truncation);
    }
    List<Poll.Read> reads = new ArrayList<>();
    truncation
        .divergentOffsets()
        .forEach((partition, divergent) -> {
          kafka.seek(partition, divergent);
          reads.add(
              new Poll.Read(
                  partition,
                  requireNonNull(positions.get(partition)).offset(),
                  Positions.Place.of(divergent),
                  0,
                  List.of()));
        });
    return reads;
  }

  private List<Poll.Read> skipDeleted(
      KafkaConsumer<ByteBuffer, ByteBuffer> kafka, Set<TopicPartition> partitions) {
    List<Poll.Read> reads = new ArrayList<>();
    kafka
        .beginningOffsets(partitions)
        .forEach((partition, first) -> {
          long from = requireNonNull(positions.get(partition)).offset();
          if (first <= from) {
            // The next attempt finds out whether the topic was made again.
            throw lostItsEnd(Map.of(partition, from));
          }
          kafka.seek(partition, first);
          reads.add(
              new Poll.Read(
                  partition, from, new Positions.Place(first, null), first - from, List.of()));
        });
    return reads;
  }

  private static IngestionException lostItsEnd(Map<TopicPartition, Long> offsets) {
    return IngestionException.of(
        Failure.Reason.KAFKA_UNAVAILABLE,
        "Kafka no longer holds the records before the offsets %s, which it once gave out. If it has lost them for good, say where to go on with spec.source.kafka.reset."
            .formatted(offsets));
  }
}
