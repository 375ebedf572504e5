package io.hiveingestion.benchmarks;

import com.google.common.collect.Maps;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteBufferDeserializer;

/** A consumer that only reads the bytes: the floor under every contender. */
public record ReadOnly(Path archives) implements Contender {
  private static final String SETTINGS =
      """
      bootstrap.servers=${bootstrapServers}
      max.poll.records=5000
      receive.buffer.bytes=1048576
      """;

  @Override
  public String name() {
    return "read-only";
  }

  @Override
  public String jobFile() {
    return "consumer.properties";
  }

  @Override
  public Optional<String> jobFor(Workload workload) {
    return workload.batch() ? Optional.empty() : Optional.of(SETTINGS);
  }

  @Override
  public Output output() {
    return Output.NONE;
  }

  @Override
  public List<String> command(Job job) {
    return new TunedJvm(
            archives.resolve("read-only.jsa"), System.getProperty("java.class.path"), List.of())
        .command(
            job,
            ReadOnly.class.getName(),
            job.file().toString(),
            job.input().source(),
            String.valueOf(job.input().records()));
  }

  /** Takes the job file, the topic and the number of its records. */
  public static void main(String[] arguments) throws IOException {
    Properties settings = new Properties();
    settings.load(new StringReader(Files.readString(Path.of(arguments[0]))));
    read(Map.copyOf(Maps.fromProperties(settings)), arguments[1], Long.parseLong(arguments[2]));
  }

  static void read(Map<String, Object> settings, String topic, long records) {
    try (var consumer =
        new KafkaConsumer<>(settings, new ByteBufferDeserializer(), new ByteBufferDeserializer())) {
      consumer.assign(
          StreamWorkload.PARTITIONS.stream()
              .map(number -> new TopicPartition(topic, number))
              .toList());
      consumer.seekToBeginning(consumer.assignment());
      for (long left = records; left > 0; ) {
        left -= consumer.poll(Duration.ofSeconds(1)).count();
      }
    }
  }
}
