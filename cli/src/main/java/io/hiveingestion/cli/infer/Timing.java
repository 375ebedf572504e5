package io.hiveingestion.cli.infer;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hiveingestion.cli.sample.Sample;
import io.hiveingestion.runtime.decode.SourceColumn;
import io.hiveingestion.runtime.row.WallClock;
import java.time.Duration;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/**
 * The event time, and how finely to partition by it.
 *
 * @param column null for the format's own: the time of the change, or else Kafka's timestamp
 */
record Timing(@Nullable String column, boolean hourly) {
  /** The likeliest first. */
  private static final List<Pattern> NAMES =
      Stream.of(
              "event_?(time|ts|timestamp|date)|(occurred|happened)_at",
              "ts|time|timestamp|datetime|log_(ts|time)",
              "created(_at|_on|_time)?|creat(e|ion)_(time|date)|gmt_create")
          .map(Pattern::compile)
          .toList();

  /** Times that lie further apart are facts about a record, such as a birthday. */
  private static final Duration WIDEST_SPAN = Duration.ofDays(400);

  private static final Duration LONGEST_HOURLY_SPAN = Duration.ofDays(3);

  /** The rows are the sample's, read with the guess's columns. */
  static Timing of(Guess guess, List<ObjectNode> rows, Sample sample) {
    if (guess.format().holdsChanges()) {
      return new Timing(null, isShort(span(SourceColumn.CDC_TIME.name(), rows)));
    }
    return guess.columns().stream()
        .filter(column -> column.type().matches("TIMESTAMP.*|DATE"))
        .filter(column ->
            !rows.isEmpty() && rows.stream().allMatch(row -> row.hasNonNull(column.inTable())))
        .filter(column ->
            rank(column.inTable()) < NAMES.size()
                || span(column.inTable(), rows).compareTo(WIDEST_SPAN) < 0)
        .filter(column -> !liesAhead(column.inTable(), rows))
        .min(
            Comparator.comparing((Guess.Column column) -> column.type().equals("DATE"))
                .thenComparingInt(column -> rank(column.inTable())))
        .map(column ->
            new Timing(
                column.name(),
                !column.type().equals("DATE") && isShort(span(column.inTable(), rows))))
        .orElseGet(() ->
            new Timing(
                null,
                isShort(span(sample.records().stream().mapToLong(ConsumerRecord::timestamp)))));
  }

  /** Whether the column's name does not say that it is the event time. */
  boolean isDoubtful() {
    return column != null && rank(ColumnNames.snakeCase(column)) == NAMES.size();
  }

  /** As an expiry does. A day allows for any zone, and a few wrong clocks do not count. */
  private static boolean liesAhead(String column, List<ObjectNode> rows) {
    long tomorrow = System.currentTimeMillis() + WallClock.DAY_MILLIS;
    return 2 * days(column, rows).filter(day -> day > tomorrow).count() > rows.size();
  }

  private static int rank(String column) {
    return (int) NAMES.stream().takeWhile(name -> !name.matcher(column).matches()).count();
  }

  /** A topic that takes days to fill a sample would leave too little in each hour. */
  private static boolean isShort(Duration span) {
    return span.compareTo(LONGEST_HOURLY_SPAN) <= 0;
  }

  private static Duration span(String column, List<ObjectNode> rows) {
    return span(days(column, rows));
  }

  private static LongStream days(String column, List<ObjectNode> rows) {
    return rows.stream()
        .map(row -> LocalDate.parse(row.path(column).asText().split(" ", 2)[0]))
        .mapToLong(day -> day.toEpochDay() * WallClock.DAY_MILLIS);
  }

  private static Duration span(LongStream times) {
    LongSummaryStatistics all = times.summaryStatistics();
    return all.getCount() == 0 ? Duration.ZERO : Duration.ofMillis(all.getMax() - all.getMin());
  }
}
