package io.hiveingestion.cli;

import io.hiveingestion.crds.spec.TableName;
import io.hiveingestion.crds.status.Counts;
import io.hiveingestion.crds.status.Progress;
import io.hiveingestion.crds.status.UnknownFields;
import io.hiveingestion.runtime.row.Plural;
import java.util.Locale;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;

/** What a run says at its end. */
final class Summary {
  private Summary() {}

  static String counts(TableName table, Counts counts) {
    StringBuilder line =
        new StringBuilder(
            String.format(
                Locale.ROOT,
                "%s: %s, %s, %,d filtered, %s, %s",
                table,
                Plural.of(counts.records(), "record"),
                Plural.of(counts.rows(), "row"),
                counts.filtered(),
                Plural.of(counts.control(), "control message"),
                Plural.of(counts.deadLetters(), "dead letter")));
    BiConsumer<Long, String> note =
        (count, text) ->
            line.append(count == 0 ? "" : String.format(Locale.ROOT, "%n" + text, count));
    note.accept(
        counts.deadLetters(),
        "The dead letters, each with its cause, are in " + table.deadLetters() + ".");
    note.accept(
        counts.lost(),
        "Kafka deleted %,d offsets before they were read. Raise the topic's retention.");
    note.accept(
        counts.nulledPartitionValues(),
        "Rows with an empty partition value, which Hive reads as NULL: %,d.");
    note.accept(
        counts.late(),
        "Rows that came late, and were added to partitions that were finished: %,d.");
    return line.toString();
  }

  static String time(Progress progress) {
    return (progress.completeThrough() == null
            ? "The table is not complete through any time yet."
            : "The table is complete through " + progress.completeThrough() + ".")
        + (progress.heldBackBy() == null
            ? ""
            : " It waits for later records in " + progress.heldBackBy() + ", or for idleTimeout.");
  }

  static String unknownFields(UnknownFields unknown) {
    return unknown.fields().stream()
        .map(field -> "%s (%d)".formatted(field.name(), field.records()))
        .collect(
            Collectors.joining(
                ", ",
                "In a sample of %s, no column takes these fields: "
                    .formatted(Plural.of(unknown.sampled(), "record")),
                "."));
  }
}
