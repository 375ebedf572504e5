package io.hiveingestion.runtime.audit;

import io.hiveingestion.crds.spec.StartFrom;
import io.hiveingestion.runtime.commit.Ledger;
import io.hiveingestion.runtime.commit.StreamState;
import io.hiveingestion.runtime.row.Plural;
import io.hiveingestion.runtime.source.Brokers;
import io.hiveingestion.runtime.source.Positions;
import java.time.Instant;
import java.util.Locale;

/** Accounts for a stream's offsets, and compares them with what Kafka holds. */
final class OffsetAudit {
  private OffsetAudit() {}

  static void run(StreamState stream, Brokers kafka, Findings findings) {
    Positions logged = stream.positions();
    Ledger ledger = stream.ledger();
    findings.fact(
        "%s: %s; %,d empty (markers, aborted or compacted); %,d lost to retention; %s",
        Plural.of(logged.sum(), "offset"),
        Plural.of(ledger.records(), "record"),
        ledger.empty(),
        ledger.lost(),
        String.format(
            Locale.ROOT,
            ledger.skipped() < 0
                ? "less %,d that were read again"
                : "%,d skipped by startFrom or a reset",
            Math.abs(ledger.skipped())));
    if (ledger.sum() != logged.sum()) {
      findings.problem(
          "The log stands at %,d offsets, and accounts for %,d.", logged.sum(), ledger.sum());
    }
    stream
        .timeline()
        .completeMinute()
        .ifPresent(time -> findings.fact("Complete through %s", Instant.ofEpochMilli(time)));
    Positions ends = kafka.highWatermarks();
    if (!ends.clusterId().equals(logged.clusterId())) {
      findings.problem(
          "The table was read from the Kafka cluster %s, and spec.source.kafka.bootstrapServers leads to %s.",
          logged.clusterId(), ends.clusterId());
      return;
    }
    Positions starts = kafka.starts(ends, new StartFrom.Earliest());
    ends.byPartition()
        .forEach((partition, end) -> {
          boolean madeAgain = logged.differsIn(partition.topic(), ends);
          long committed = madeAgain ? 0 : logged.offset(partition);
          long start = starts.offset(partition);
          findings.fact(
              "%s: committed to %,d; Kafka holds %,d to %,d; %,d to read%s",
              partition,
              committed,
              start,
              end,
              Math.max(0, end - Math.max(start, committed)),
              madeAgain ? ", as the topic was made again" : "");
          if (start > committed && logged.topics().containsKey(partition.topic())) {
            findings.problem(
                "Kafka has deleted %,d offsets of %s that are not committed. The job will count them as lost.",
                start - committed, partition);
          }
          if (end < committed) {
            findings.problem(
                "%s is committed to %,d, and Kafka now ends at %,d: it has lost records that it once gave out.",
                partition, committed, end);
          }
        });
  }
}
