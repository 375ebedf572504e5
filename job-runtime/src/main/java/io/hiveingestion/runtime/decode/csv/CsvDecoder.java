package io.hiveingestion.runtime.decode.csv;

import io.hiveingestion.crds.spec.CsvSpec;
import io.hiveingestion.runtime.decode.MessageDecoder;
import io.hiveingestion.runtime.decode.SourceColumn;
import io.hiveingestion.runtime.decode.TextConverter;
import io.hiveingestion.runtime.decode.json.JsonDecoder;
import io.hiveingestion.runtime.row.Rejection;
import io.hiveingestion.runtime.row.Value;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;

/**
 * The {@code csv} format: each line of a message is a row, with its fields in the columns' order.
 */
public final class CsvDecoder implements MessageDecoder {
  private record Column(int index, String name, TextConverter converter) {}

  private final CsvLines lines;
  private final Header header;
  private final Column[] columns;
  private final Value[] fields;
  private final int width;

  public CsvDecoder(CsvSpec spec, List<SourceColumn> sourceColumns, ZoneId zone) {
    lines = new CsvLines(spec);
    columns =
        sourceColumns.stream()
            .filter(SourceColumn::isField)
            .map(
                column ->
                    new Column(
                        sourceColumns.indexOf(column), column.name(), converter(column, zone)))
            .toArray(Column[]::new);
    header = new Header(Stream.of(columns).map(Column::name).toList());
    fields = Stream.generate(Value::new).limit(columns.length).toArray(Value[]::new);
    width = sourceColumns.size();
  }

  @Override
  public void decode(byte[] message, int offset, int length, Value rows) {
    TextConverter.requireUtf8(message, offset, length);
    if (length > 1 && (message[offset] == 0 || message[offset + 1] == 0)) {
      // Latin letters in UTF-16 are well-formed UTF-8 too, with a NUL beside each.
      throw new Rejection(
          Rejection.Code.MALFORMED,
          "The message is not UTF-8, and may be UTF-16. Send text as UTF-8.");
    }
    lines.start(message, offset, length);
    for (int record = 1; lines.hasNext(); record++) {
      lines.next(fields);
      if (record * width > Value.MOST_PER_RECORD) {
        throw new Rejection(
            Rejection.Code.TOO_LARGE,
            "The message has more than %d values. Send fewer lines in each."
                .formatted(Value.MOST_PER_RECORD));
      }
      if (!header.matches(fields)) {
        fill(rows.addChild());
      }
    }
  }

  private void fill(Value row) {
    row.setChildren(width);
    for (int i = 0; i < columns.length; i++) {
      Value field = fields[i];
      Column column = columns[i];
      try {
        if (!field.isNull()) {
          column
              .converter()
              .convert(field.bytes(), field.offset(), field.size(), row.child(column.index()));
        }
      } catch (Rejection rejection) {
        throw rejection.in(column.name());
      }
    }
  }

  private static TextConverter converter(SourceColumn column, ZoneId zone) {
    return column.type().getChildren().isEmpty()
        ? TextConverter.to(column.type(), column.spec().timeFormat(), zone)
        : JsonDecoder.converterTo(column.type(), zone);
  }
}
