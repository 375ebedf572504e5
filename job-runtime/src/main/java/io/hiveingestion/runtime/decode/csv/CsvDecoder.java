package io.hiveingestion.runtime.decode.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import io.hiveingestion.crds.spec.CsvSpec;
import io.hiveingestion.runtime.decode.MessageDecoder;
import io.hiveingestion.runtime.decode.SourceColumn;
import io.hiveingestion.runtime.decode.TextConverter;
import io.hiveingestion.runtime.decode.json.JsonDecoder;
import io.hiveingestion.runtime.row.Rejection;
import io.hiveingestion.runtime.row.Value;
import java.nio.charset.Charset;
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

  public static MessageDecoder of(CsvSpec spec, List<SourceColumn> columns, ZoneId zone) {
    Charset encoding = spec.encoding() == null ? UTF_8 : Charset.forName(spec.encoding());
    CsvDecoder utf8 = new CsvDecoder(spec, columns, zone);
    return encoding.equals(UTF_8) ? utf8 : new Transcoder(encoding, utf8);
  }

  private CsvDecoder(CsvSpec spec, List<SourceColumn> sourceColumns, ZoneId zone) {
    lines = new CsvLines(spec);
    columns =
        sourceColumns.stream()
            .filter(SourceColumn::isField)
            .map(column ->
                new Column(sourceColumns.indexOf(column), column.name(), converter(column, zone)))
            .toArray(Column[]::new);
    header = new Header(Stream.of(columns).map(Column::name).toList());
    fields = Stream.generate(Value::new).limit(columns.length).toArray(Value[]::new);
    width = sourceColumns.size();
  }

  @Override
  public void decode(byte[] message, int offset, int length, Value rows) {
    if (!Utf8.isWellFormed(message, offset, length)) {
      throw Rejection.of(
          Rejection.Code.MALFORMED,
          message,
          offset,
          length,
          "is not UTF-8. Set csv.encoding, such as GBK or windows-1252.");
    }
    if (length > 1 && (message[offset] == 0 || message[offset + 1] == 0)) {
      // Latin letters in UTF-16 are well-formed UTF-8 too, with a NUL beside each.
      throw new Rejection(
          Rejection.Code.MALFORMED,
          "The message is not UTF-8, and may be UTF-16. Set csv.encoding, such as UTF-16LE.");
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
        ? TextConverter.to(column.type(), column.format(), zone)
        : JsonDecoder.converterTo(column.type(), zone);
  }
}
