package io.hiveingestion.cli.preview;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import io.hiveingestion.crds.status.Counts;
import io.hiveingestion.runtime.row.Plural;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.jline.utils.WCWidth;

/** Prints a preview for people: its first rows, its first dead letters, and the unknown fields. */
record PreviewText(PrintWriter out, int mostShown) {
  private static final int WIDEST_CELL = 40;

  void print(Preview preview) {
    List<List<String>> lines = new ArrayList<>(List.of(preview.columns()));
    preview.rows().stream()
        .limit(mostShown)
        .map(row -> preview.columns().stream().map(column -> cell(row.path(column))).toList())
        .forEach(lines::add);
    table(lines);
    more(preview.rows().size(), "row");

    if (!preview.deadLetters().isEmpty()) {
      out.printf("%nDead letters:%n");
      preview.deadLetters().stream().limit(mostShown).forEach(letter -> out.println("  " + letter));
      more(preview.deadLetters().size(), "dead letter");
    }

    Map<String, Long> unknown = preview.fields().unknown();
    if (!unknown.isEmpty()) {
      out.printf("%nFields that no column takes:%n");
      unknown.entrySet().stream()
          .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
          .limit(mostShown)
          .forEach(field ->
              out.printf("  %s, in %s%n", field.getKey(), Plural.of(field.getValue(), "record")));
      more(unknown.size(), "field");
    }

    Counts counts = preview.counts();
    out.printf(
        Locale.ROOT,
        "%n%s: %s, %,d filtered, %s, %s%n",
        Plural.of(counts.records(), "record"),
        Plural.of(counts.rows(), "row"),
        counts.filtered(),
        Plural.of(counts.control(), "control message"),
        Plural.of(counts.deadLetters(), "dead letter"));
  }

  private void table(List<List<String>> lines) {
    int[] widths =
        IntStream.range(0, lines.getFirst().size())
            .map(column -> lines.stream().mapToInt(line -> width(line.get(column))).max().orElse(0))
            .toArray();
    lines.add(1, IntStream.of(widths).mapToObj("-"::repeat).toList());
    for (List<String> line : lines) {
      out.println(
          IntStream.range(0, widths.length)
              .mapToObj(
                  column -> line.get(column) + " ".repeat(widths[column] - width(line.get(column))))
              .collect(joining("  "))
              .stripTrailing());
    }
  }

  private void more(int count, String noun) {
    if (count > mostShown) {
      out.println("... and " + Plural.of(count - mostShown, "more " + noun));
    }
  }

  private static String cell(JsonNode value) {
    String text =
        printable(
            value.isNull()
                ? "NULL"
                : value.isContainerNode()
                    ? value.toString()
                    : value.isBigDecimal() ? value.decimalValue().toPlainString() : value.asText());
    return text.codePointCount(0, text.length()) <= WIDEST_CELL
        ? text
        : text.substring(0, text.offsetByCodePoints(0, WIDEST_CELL - 3)) + "...";
  }

  /** A producer's text must not steer the terminal. */
  static String printable(String text) {
    return text.replace("\n", "\\n")
        .replace("\r", "\\r")
        .replace("\t", "\\t")
        .replaceAll("\\p{Cc}", "?");
  }

  private static int width(String text) {
    return text.codePoints().map(WCWidth::wcwidth).sum();
  }
}
