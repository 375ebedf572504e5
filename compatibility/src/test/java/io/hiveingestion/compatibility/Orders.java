package io.hiveingestion.compatibility;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.hiveingestion.sandbox.KerberosSandbox;
import io.hiveingestion.sandbox.TableReader;
import io.hiveingestion.sandbox.Topics;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;

/** A topic of numbered records, and the hourly table that they go to. */
final class Orders {
  private final String bootstrapServers;
  private final String jobsKafka;
  final String topic;
  final String table;
  private int sent;

  Orders(String bootstrapServers, String name) {
    this(bootstrapServers, name, "bootstrapServers: \"" + bootstrapServers + "\"");
  }

  /** The last argument has the fields of {@code kafka} by which a job connects. */
  Orders(String bootstrapServers, String name, String jobsKafka) {
    this.bootstrapServers = bootstrapServers;
    this.jobsKafka = jobsKafka;
    this.topic = name;
    this.table = "shop." + name;
    try (Topics topics = new Topics(bootstrapServers)) {
      topics.create(topic, 1);
    }
  }

  static Orders behindKerberos(KerberosSandbox servers, String name) {
    return new Orders(
        servers.plainBootstrapServers(),
        name,
        "bootstrapServers: \"%s\", sasl: {mechanism: GSSAPI}"
            .formatted(servers.bootstrapServers()));
  }

  /** The arguments are more columns, and more fields of the sink, each after a comma. */
  String spec(String columns, String sink) {
    return """
    source:
      kafka: {%s, topics: [%s]}
      columns: [{name: id, type: INT}, {name: ts, type: TIMESTAMP(3)}%s]
      eventTime: {column: ts}
    sink: {table: %s, commitInterval: 500ms, partitionBy: [{name: hr, timeFormat: yyyy-MM-dd HH}]%s}
    timeZone: UTC
    """
        .formatted(jobsKafka, topic, columns, table, sink);
  }

  void send(int count, int hour) {
    List<String> records = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      records.add(
          "{\"id\":%d,\"ts\":\"2025-03-09 %02d:30:00\",\"note\":\"%s\"}"
              .formatted(++sent, hour, UUID.randomUUID()));
    }
    try (Topics topics = new Topics(bootstrapServers)) {
      topics.send(topic, records);
    }
  }

  List<Object> ids(TableReader reader) {
    return reader.query(table, "SELECT id FROM t ORDER BY id").stream()
        .map(row -> row.getFirst())
        .toList();
  }

  void assertEachOnce(TableReader reader) {
    assertThat(ids(reader)).isEqualTo(IntStream.rangeClosed(1, sent).boxed().toList());
    assertThat(reader.partitionNames(table + "_dead_letters")).isEmpty();
  }

  void awaitEachOnce(TableReader reader) {
    await()
        .atMost(Work.PATIENCE)
        .pollInterval(Duration.ofSeconds(1))
        .until(() -> reader.exists(table) && ids(reader).size() >= sent);
    assertEachOnce(reader);
  }
}
