package io.hiveingestion.cli.infer;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hiveingestion.cli.preview.Preview;
import io.hiveingestion.cli.sample.Sample;
import io.hiveingestion.crds.check.Problems;
import io.hiveingestion.crds.check.ResourceFile;
import io.hiveingestion.crds.spec.SourceSpec;
import io.hiveingestion.runtime.plan.Planner;
import io.hiveingestion.runtime.row.Rejection;
import java.util.List;
import java.util.stream.Stream;

/** Tries a guess on the sample, mends what fails, and adds the event time and the partitions. */
record Inference(Draft draft, Sample sample) {
  record Result(String yaml, Preview preview) {}

  Result complete(Guess first) {
    Guess guess = first;
    Preview tried = preview(draft.yaml(guess, null));
    for (Guess looser = loosened(guess, tried);
        !looser.equals(guess);
        looser = loosened(guess, tried)) {
      guess = looser;
      tried = preview(draft.yaml(guess, null));
    }
    Guess timed = withTimes(guess, tried.rows());
    if (!timed.equals(guess)) {
      guess = timed;
      tried = preview(draft.yaml(guess, null));
    }
    for (Guess.Column column : guess.columns()) {
      if (column.type().equals(SimpleTypes.STRING)) {
        SimpleTypes.hint(column.inTable(), texts(column, tried.rows()))
            .ifPresent(guess.notes()::add);
      }
    }

    Timing timing = Timing.of(guess, tried.rows(), sample);
    if (tried.deadLetters().stream()
        .anyMatch(letter -> letter.reason() == Rejection.Code.BAD_EVENT_TIME)) {
      String name =
          new ColumnNames(guess.columns().stream().map(Guess.Column::inTable).toList())
              .claim("kafka_time");
      Guess.Column kafkaTime =
          new Guess.Column(name, name, SimpleTypes.TIMESTAMP, null, "timestamp", null);
      guess = guess.with(Stream.concat(guess.columns().stream(), Stream.of(kafkaTime)).toList());
      timing = new Timing(name, timing.hourly());
      guess.notes().add("Some changes have no time, so the partitions go by Kafka's timestamp.");
    } else if (timing.column() == null && !guess.format().holdsChanges()) {
      guess
          .notes()
          .add("No column is clearly the event time, so the partitions go by Kafka's timestamp.");
    } else if (timing.isDoubtful()) {
      guess
          .notes()
          .add(
              "%s is taken for the event time. If it is not when the record happened, change eventTime."
                  .formatted(timing.column()));
    }
    String yaml = draft.yaml(guess, timing);
    return new Result(yaml, preview(yaml));
  }

  /** A column whose type refuses a value of the sample becomes a STRING. */
  private static Guess loosened(Guess guess, Preview tried) {
    return guess.with(
        guess.columns().stream()
            .map(column ->
                tried.deadLetters().stream().anyMatch(letter -> blames(letter, column))
                    ? column.as(SimpleTypes.STRING)
                    : column)
            .toList());
  }

  private static boolean blames(Preview.DeadLetter letter, Guess.Column column) {
    return (letter.reason() == Rejection.Code.BAD_VALUE
            || letter.reason() == Rejection.Code.AMBIGUOUS)
        && Stream.of(": ", ".", "[")
            .anyMatch(next -> letter.message().startsWith(column.name() + next));
  }

  private static Guess withTimes(Guess guess, List<ObjectNode> rows) {
    return guess.with(
        guess.columns().stream()
            .map(column -> asTime(column, texts(column, rows), guess.format()))
            .toList());
  }

  private static Guess.Column asTime(
      Guess.Column column, List<String> texts, SourceSpec.Format format) {
    boolean string = column.type().equals(SimpleTypes.STRING);
    if (!string && !column.type().matches("(BIG)?INT")) {
      return column;
    }
    if (SimpleTypes.isHour(column.inTable(), texts)) {
      return column.as(SimpleTypes.TIMESTAMP, SimpleTypes.HOUR_FORMAT);
    }
    if (format != SourceSpec.Format.AVRO) {
      return column;
    }
    // Many Avro schemas have their times as plain strings and numbers.
    if (string) {
      return column.as(SimpleTypes.ofStrings(column.name(), texts));
    }
    return SimpleTypes.isEpoch(column.name(), texts) ? column.as(SimpleTypes.TIMESTAMP) : column;
  }

  private static List<String> texts(Guess.Column column, List<ObjectNode> rows) {
    return rows.stream()
        .filter(row -> row.hasNonNull(column.inTable()))
        .map(row -> row.path(column.inTable()).asText())
        .toList();
  }

  private Preview preview(String yaml) {
    Problems problems = new Problems();
    ResourceFile resource = ResourceFile.parse(yaml.getBytes(UTF_8), problems);
    return Preview.of(Planner.plan(Preview.forAvroFile(resource, sample), problems), sample);
  }
}
