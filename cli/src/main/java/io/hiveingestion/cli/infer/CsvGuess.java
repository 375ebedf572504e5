package io.hiveingestion.cli.infer;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.CharMatcher;
import io.hiveingestion.cli.sample.Sample;
import io.hiveingestion.cli.sample.UnusableSample;
import io.hiveingestion.crds.spec.ColumnSpec;
import io.hiveingestion.crds.spec.CsvSpec;
import io.hiveingestion.crds.spec.SourceSpec;
import io.hiveingestion.runtime.decode.FieldPath;
import io.hiveingestion.runtime.decode.MessageDecoder;
import io.hiveingestion.runtime.decode.SourceColumn;
import io.hiveingestion.runtime.decode.csv.CsvDecoder;
import io.hiveingestion.runtime.row.Rejection;
import io.hiveingestion.runtime.row.Value;
import java.nio.charset.Charset;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.flink.table.types.logical.VarCharType;
import org.jspecify.annotations.Nullable;

/** Finds CSV's delimiter, its header and its types, by trying the job's own decoder. */
final class CsvGuess {
  private static final List<String> DELIMITERS = List.of("\u0001", "\t", ";", "|", ",");
  static final String NULL_TEXT = "\\N";

  private record Table(CsvSpec options, List<List<String>> lines) {
    int width() {
      return lines.getFirst().size();
    }
  }

  private CsvGuess() {}

  /** Nothing unless nearly all lines have as many fields, and more than one. */
  static Optional<Reading> of(
      Function<CsvSpec, Sample> samples, @Nullable String encoding, @Nullable Boolean header) {
    return DELIMITERS.stream()
        .map(delimiter -> new CsvSpec(delimiter, CsvSpec.DEFAULTS.quote(), null, null, encoding))
        .flatMap(options -> table(options, samples.apply(options).messages()).stream())
        .max(
            Comparator.<Table>comparingInt(table -> table.lines().size())
                .thenComparingInt(Table::width))
        .map(table -> new Reading(samples.apply(table.options()), guess(table, header)));
  }

  private static Optional<Table> table(CsvSpec options, List<byte[]> messages) {
    int width =
        messages.stream()
            .collect(
                Collectors.groupingBy(message -> widthOf(message, options), Collectors.counting()))
            .entrySet()
            .stream()
            .max(
                Map.Entry.<Integer, Long>comparingByValue()
                    .thenComparing(Map.Entry.comparingByKey()))
            .map(Map.Entry::getKey)
            .orElse(0);
    if (width < 2) {
      return Optional.empty();
    }
    MessageDecoder decoder =
        CsvDecoder.of(
            options,
            IntStream.range(0, width).mapToObj(CsvGuess::textColumn).toList(),
            ZoneOffset.UTC);
    List<List<String>> lines = new ArrayList<>();
    int refused = 0;
    for (byte[] message : messages) {
      Value rows = new Value();
      rows.setChildren(0);
      try {
        decoder.decode(message, 0, message.length, rows);
        IntStream.range(0, rows.size())
            .mapToObj(rows::child)
            .forEach(row ->
                lines.add(IntStream.range(0, width).mapToObj(i -> row.child(i).text()).toList()));
      } catch (Rejection rejection) {
        refused++;
      }
    }
    return lines.isEmpty() || 4 * refused > messages.size()
        ? Optional.empty()
        : Optional.of(new Table(options, lines));
  }

  private static int widthOf(byte[] message, CsvSpec options) {
    String text =
        new String(message, Charset.forName(requireNonNullElse(options.encoding(), "UTF-8")));
    String firstLine = text.replaceAll("\"[^\"]*\"", "").lines().findFirst().orElse("");
    return 1 + CharMatcher.anyOf(options.delimiter()).countIn(firstLine);
  }

  private static SourceColumn textColumn(int index) {
    ColumnSpec spec =
        new ColumnSpec("\0" + index, SimpleTypes.STRING, null, false, null, null, null, null);
    return new SourceColumn(spec, VarCharType.STRING_TYPE, FieldPath.of());
  }

  private static Guess guess(Table table, @Nullable Boolean hasHeader) {
    List<String> first = table.lines().getFirst().stream().map(String::strip).toList();
    List<List<String>> others =
        table.lines().stream().filter(line -> !line.equals(table.lines().getFirst())).toList();
    CsvHeader candidate =
        new CsvHeader(
            first, IntStream.range(0, table.width()).mapToObj(i -> values(others, i)).toList());
    boolean header = hasHeader == null ? candidate.isEvident() : hasHeader;
    if (header && !candidate.areNames()) {
      throw new UnusableSample(
          "The first line cannot be a header: a name is empty, repeated, or holds a `. Mend it, or leave out --header.");
    }
    List<List<String>> rows = header ? others : table.lines();

    ColumnNames names = new ColumnNames(List.of());
    List<Guess.Column> columns = new ArrayList<>();
    for (int i = 0; i < table.width(); i++) {
      String inTable = names.claim(header ? first.get(i) : "column_" + (i + 1));
      // A header is known by the columns' names, so one that Hive would refuse stays as it is.
      boolean renamed = header && !ColumnNames.takes(inTable, first.get(i).replace(" ", ""));

      columns.add(
          new Guess.Column(
              renamed ? first.get(i) : inTable,
              inTable,
              SimpleTypes.ofUntyped(inTable, values(rows, i)),
              null,
              null,
              null));
    }

    Map<String, Object> options = new LinkedHashMap<>();
    if (!table.options().delimiter().equals(CsvSpec.DEFAULTS.delimiter())) {
      options.put("delimiter", table.options().delimiter());
    }
    if (rows.stream().anyMatch(row -> row.contains(NULL_TEXT))) {
      options.put("nullText", NULL_TEXT);
    }
    if (table.options().encoding() != null) {
      options.put("encoding", table.options().encoding());
    }
    List<String> notes = new ArrayList<>();
    if (!header) {
      notes.add(
          hasHeader == null && candidate.isPossible()
              ? "The first line is taken for a record. If it is a header, give --header. Else give the columns their names."
              : "The sample has no header. Give the columns their names.");
    }
    return new Guess(SourceSpec.Format.CSV, options, columns, notes);
  }

  private static List<String> values(List<List<String>> lines, int index) {
    return lines.stream()
        .map(line -> line.get(index))
        .filter(value -> !value.equals(NULL_TEXT))
        .toList();
  }
}
