package io.hiveingestion.runtime.write.rows;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hiveingestion.runtime.hive.FileLayout;
import io.hiveingestion.runtime.hive.ValueText;
import io.hiveingestion.runtime.row.Rejection;
import io.hiveingestion.runtime.row.Value;
import java.util.Arrays;
import java.util.List;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.RowType;
import org.apache.hadoop.hive.serde2.ByteStream;
import org.apache.hadoop.hive.serde2.lazy.LazySerDeParameters;

/** Writes LazySimpleSerDe's text, and refuses whatever Hive would read back as something else. */
final class DelimitedEncoders {
  private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(UTF_8);

  private final LazySerDeParameters settings;
  private final boolean escapesLineBreaks;
  private final byte[] nullText;

  DelimitedEncoders(FileLayout layout) {
    settings = layout.delimiters();
    escapesLineBreaks = settings.isEscaped() && layout.isSet("serialization.escape.crlf");
    nullText = settings.getNullSequence().copyBytes();
  }

  RowEncoder line(RowType columns) {
    RowEncoder fields = fields(columns, 0);
    return (row, out) -> {
      fields.encode(row, out);
      if (out.getLength() >= 3 && Arrays.equals(out.getData(), 0, 3, BYTE_ORDER_MARK, 0, 3)) {
        throw new Rejection(
                Rejection.Code.BAD_VALUE,
                "starts with a byte order mark, which readers drop from a file's first line. Remove it in spec.select.")
            .in(columns.getFieldNames().getFirst());
      }
    };
  }

  /** Within so many levels of delimiters. */
  private RowEncoder nullable(LogicalType type, int level) {
    RowEncoder present =
        switch (type.getTypeRoot()) {
          case ROW -> fields((RowType) type, level);
          case ARRAY, MAP -> items(type.getChildren(), level);
          default -> simple(type, level);
        };
    return (value, out) -> {
      if (value.isNull()) {
        out.write(nullText, 0, nullText.length);
        return;
      }
      int start = out.getLength();
      present.encode(value, out);
      if (Arrays.equals(out.getData(), start, out.getLength(), nullText, 0, nullText.length)) {
        throw Rejection.of(
            Rejection.Code.BAD_VALUE,
            nullText,
            0,
            nullText.length,
            "is this text table's NULL, and would be read as that. Change the value in spec.select, or the table's serialization.null.format.");
      }
    };
  }

  private RowEncoder fields(RowType type, int level) {
    byte separator = settings.getSeparators()[level];
    RowEncoder[] fields =
        type.getFields().stream()
            .map(field -> nullable(field.getType(), level + 1).in(field.getName()))
            .toArray(RowEncoder[]::new);
    return (row, out) -> {
      for (int i = 0; i < fields.length; i++) {
        if (i > 0) {
          out.write(separator);
        }
        fields[i].encode(row.child(i), out);
      }
    };
  }

  /** An array's elements, or a map's keys and values, which take two levels. */
  private RowEncoder items(List<LogicalType> types, int level) {
    byte[] separators = Arrays.copyOfRange(settings.getSeparators(), level, level + types.size());
    RowEncoder[] parts =
        types.stream().map(type -> nullable(type, level + types.size())).toArray(RowEncoder[]::new);
    return (items, out) -> {
      int start = out.getLength();
      for (int i = 0; i < items.size(); i++) {
        if (i > 0) {
          out.write(separators[i % parts.length]);
        }
        parts[i % parts.length].encode(items.child(i), out);
      }
      if (items.size() > 0 && out.getLength() == start) {
        throw new Rejection(
            Rejection.Code.BAD_VALUE,
            "holds one empty element, which a text table would read as none. Change it in spec.select, or use a Parquet table.");
      }
    };
  }

  private RowEncoder simple(LogicalType type, int level) {
    boolean[] special = new boolean[256];
    special['\n'] = true;
    special['\r'] = true;
    for (int i = 0; i < level; i++) {
      special[settings.getSeparators()[i] & 0xFF] = true;
    }
    if (settings.isEscaped()) {
      special[settings.getEscapeChar() & 0xFF] = true;
    }
    if (type.isAnyOf(LogicalTypeRoot.CHAR, LogicalTypeRoot.VARCHAR)) {
      return (text, out) -> write(text, special, true, out);
    }
    ValueText spelling = ValueText.forType(type);
    Value text = new Value();
    return (value, out) -> {
      text.setText(spelling.of(value));
      write(text, special, false, out);
    };
  }

  /** Hive undoes escapes in strings only. */
  private void write(Value text, boolean[] special, boolean isString, ByteStream.Output out) {
    byte[] bytes = text.bytes();
    int from = text.offset();
    int end = from + text.size();
    for (int at = from; at < end; at++) {
      byte next = bytes[at];
      if (special[next & 0xFF]) {
        boolean breaksLine = next == '\n' || next == '\r';
        if (!isString || !(breaksLine ? escapesLineBreaks : settings.isEscaped())) {
          throw unescapable(text, breaksLine, isString);
        }
        out.write(bytes, from, at - from);
        out.write(settings.getEscapeChar());
        out.write(next == '\n' ? 'n' : next == '\r' ? 'r' : next);
        from = at + 1;
      }
    }
    out.write(bytes, from, end - from);
  }

  private static Rejection unescapable(Value text, boolean breaksLine, boolean isString) {
    return Rejection.of(
        Rejection.Code.BAD_VALUE,
        text.bytes(),
        text.offset(),
        text.size(),
        breaksLine
            ? "holds a line break, which would split the row. Give the table escape.delim and serialization.escape.crlf, or replace it in spec.select."
            : "holds a delimiter of the table, which would shift the columns. "
                + (isString
                    ? "Give the table escape.delim, or replace it in spec.select."
                    : "Use a table with other delimiters."));
  }
}
