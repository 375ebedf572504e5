package io.hiveingestion.runtime.source;

import java.io.IOException;
import java.util.regex.Pattern;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.api.connector.source.Source;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.connector.kafka.source.KafkaSource;
import org.apache.flink.connector.kafka.source.KafkaSourceBuilder;
import org.apache.flink.connector.kafka.source.KafkaSourceOptions;
import org.apache.flink.connector.kafka.source.enumerator.KafkaSourceEnumState;
import org.apache.flink.connector.kafka.source.enumerator.initializer.OffsetsInitializer;
import org.apache.flink.connector.kafka.source.reader.deserializer.KafkaRecordDeserializationSchema;
import org.apache.flink.connector.kafka.source.split.KafkaPartitionSplit;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.flink.util.function.SerializableSupplier;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.jspecify.annotations.Nullable;

/**
 * Flink's Kafka connector finds the partitions and deals them out, and a {@link TopicReader} reads
 * them.
 */
public final class TopicSource implements Source<Poll, KafkaPartitionSplit, KafkaSourceEnumState> {
  private static final String DISCOVERY_MILLIS = "10000";

  private final KafkaSettings settings;
  private final SerializableSupplier<Positions> committed;
  private final @Nullable Positions stopAt;
  private final KafkaSource<String> connector;

  /** With {@code stopAt}, the source ends once it has read that far. */
  public TopicSource(
      KafkaSettings settings,
      SerializableSupplier<Positions> committed,
      @Nullable Positions stopAt) {
    this.settings = settings;
    this.committed = committed;
    this.stopAt = stopAt;
    KafkaSourceBuilder<String> builder =
        KafkaSource.<String>builder()
            .setProperties(settings.client())
            .setProperty(KafkaSourceOptions.PARTITION_DISCOVERY_INTERVAL_MS.key(), DISCOVERY_MILLIS)
            .setDeserializer(KafkaRecordDeserializationSchema.valueOnly(StringDeserializer.class));
    String pattern = settings.spec().topicPattern();
    builder =
        pattern == null
            ? builder.setTopics(settings.spec().topics())
            : builder.setTopicPattern(Pattern.compile(pattern));
    connector =
        (stopAt == null ? builder : builder.setBounded(OffsetsInitializer.latest())).build();
  }

  @Override
  public Boundedness getBoundedness() {
    return connector.getBoundedness();
  }

  @Override
  public SourceReader<Poll, KafkaPartitionSplit> createReader(SourceReaderContext context) {
    return new TopicReader(settings, committed, stopAt);
  }

  @Override
  public SplitEnumerator<KafkaPartitionSplit, KafkaSourceEnumState> createEnumerator(
      SplitEnumeratorContext<KafkaPartitionSplit> context) {
    return connector.createEnumerator(context);
  }

  @Override
  public SplitEnumerator<KafkaPartitionSplit, KafkaSourceEnumState> restoreEnumerator(
      SplitEnumeratorContext<KafkaPartitionSplit> context, KafkaSourceEnumState state)
      throws IOException {
    return connector.restoreEnumerator(context, state);
  }

  @Override
  public SimpleVersionedSerializer<KafkaPartitionSplit> getSplitSerializer() {
    return connector.getSplitSerializer();
  }

  @Override
  public SimpleVersionedSerializer<KafkaSourceEnumState> getEnumeratorCheckpointSerializer() {
    return connector.getEnumeratorCheckpointSerializer();
  }
}
