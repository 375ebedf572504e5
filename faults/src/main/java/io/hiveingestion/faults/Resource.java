package io.hiveingestion.faults;

import static java.util.stream.Collectors.joining;

import io.hiveingestion.sandbox.Sandbox;
import java.time.Duration;
import java.util.stream.IntStream;

/** What a user would write for a job, and the changes that they might make to it. */
record Resource(String name, int parallelism, int addedColumns, Timing timing, Sink sink) {
  static final String TABLE = "default.events";
  static final String DEAD_LETTERS = TABLE + "_dead_letters";

  record Timing(Partitioning partitioning, Duration commitInterval, Duration maxDelay) {}

  enum Sink {
    DEFAULTS,
    NO_COMPACTION,
    VISIBLE_AT_FINISH
  }

  static Resource of(Timing timing) {
    return new Resource("events", 2, 0, timing, Sink.DEFAULTS);
  }

  Resource named(String other) {
    return new Resource(other, parallelism, addedColumns, timing, sink);
  }

  Resource withParallelism(int other) {
    return new Resource(name, other, addedColumns, timing, sink);
  }

  Resource withAnotherColumn() {
    return new Resource(name, parallelism, addedColumns + 1, timing, sink);
  }

  Resource with(Sink other) {
    return new Resource(name, parallelism, addedColumns, timing, other);
  }

  String yaml(Sandbox sandbox, String location, HiveAccess hive) {
    return """
    apiVersion: hiveingestion.io/v1alpha1
    kind: HiveIngestion
    metadata: {name: %s}
    spec:
      source:
        kafka: {bootstrapServers: "%s", topics: [%s]}
        columns: [{name: id, type: BIGINT}, {name: ts, type: TIMESTAMP(3)}, {name: note, type: STRING}%s]
        eventTime: {column: ts, maxDelay: %dms}
      sink:
        table: %s
        location: "%s"
        partitionBy: [%s]
        commitInterval: %dms
        compaction: %b
        visibility: %s
      timeZone: UTC
      hive: %s
      runtime: {parallelism: %d}
    """
        .formatted(
            name,
            sandbox.bootstrapServers(),
            Feed.TOPIC,
            IntStream.rangeClosed(1, addedColumns)
                .mapToObj(", {name: added_%d, type: STRING, path: note}"::formatted)
                .collect(joining()),
            timing.maxDelay().toMillis(),
            TABLE,
            location,
            timing.partitioning().yaml(),
            timing.commitInterval().toMillis(),
            sink != Sink.NO_COMPACTION,
            sink == Sink.VISIBLE_AT_FINISH ? "finish" : "commit",
            hive.yaml(),
            parallelism);
  }
}
