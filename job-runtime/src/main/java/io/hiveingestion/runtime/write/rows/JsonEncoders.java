package io.hiveingestion.runtime.write.rows;

import io.hiveingestion.runtime.hive.FileLayout;
import io.hiveingestion.runtime.hive.ValueText;
import io.hiveingestion.runtime.row.Names;
import io.hiveingestion.runtime.row.Rejection;
import io.hiveingestion.runtime.row.Value;
import java.util.HexFormat;
import org.apache.flink.table.types.logical.ArrayType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.MapType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.hadoop.hive.serde2.ByteStream;

/** Writes the JSON that Hive's SerDe and OpenX's read. OpenX's own writer would drop some types. */
final class JsonEncoders {
  private final FileLayout layout;
  private final boolean openX;

  JsonEncoders(FileLayout layout) {
    this.layout = layout;
    this.openX = layout.kind() == FileLayout.Kind.OPENX_JSON;
  }

  RowEncoder of(LogicalType type) {
    RowEncoder present =
        switch (type.getTypeRoot()) {
          case ROW -> object((RowType) type);
          case ARRAY -> items('[', ']', of(((ArrayType) type).getElementType()));
          case MAP ->
              items(
                  '{',
                  '}',
                  key(((MapType) type).getKeyType()),
                  of(((MapType) type).getValueType()));
          case CHAR, VARCHAR -> JsonEncoders::string;
          case DATE, TIMESTAMP_WITHOUT_TIME_ZONE, VARBINARY -> quoted(type);
          case FLOAT, DOUBLE -> finite(bare(type));
          default -> bare(type);
        };
    return (value, out) -> {
      if (value.isNull()) {
        RowEncoder.write("null", out);
      } else {
        present.encode(value, out);
      }
    };
  }

  private RowEncoder object(RowType type) {
    Value[] keys = new Value[type.getFieldCount()];
    RowEncoder[] fields = new RowEncoder[keys.length];
    for (int i = 0; i < keys.length; i++) {
      String name = Names.lower(type.getFieldNames().get(i));
      keys[i] = new Value();
      keys[i].setText(openX ? layout.properties().getOrDefault("mapping." + name, name) : name);
      fields[i] = of(type.getTypeAt(i)).in(name);
    }
    return (row, out) -> {
      for (int i = 0; i < keys.length; i++) {
        out.write(i == 0 ? '{' : ',');
        string(keys[i], out);
        out.write(':');
        fields[i].encode(row.child(i), out);
      }
      out.write('}');
    };
  }

  private static RowEncoder items(char open, char close, RowEncoder... parts) {
    return (items, out) -> {
      out.write(open);
      for (int i = 0; i < items.size(); i++) {
        if (i > 0) {
          out.write(i % parts.length == 0 ? ',' : ':');
        }
        parts[i % parts.length].encode(items.child(i), out);
      }
      out.write(close);
    };
  }

  private RowEncoder key(LogicalType type) {
    RowEncoder key = quoted(type);
    if (!openX
        || !type.isAnyOf(LogicalTypeRoot.CHAR, LogicalTypeRoot.VARCHAR)
        || "false".equalsIgnoreCase(layout.properties().get("case.insensitive"))) {
      return key;
    }
    return (text, out) -> {
      if (!Names.lower(text.text()).equals(text.text())) {
        throw Rejection.of(
            Rejection.Code.BAD_VALUE,
            text.bytes(),
            text.offset(),
            text.size(),
            "is a key that OpenX would read in lower case. Set the table's case.insensitive to false.");
      }
      key.encode(text, out);
    };
  }

  private static RowEncoder finite(RowEncoder number) {
    return (value, out) -> {
      if (!Double.isFinite(value.real())) {
        throw new Rejection(
            Rejection.Code.BAD_VALUE,
            "is %s, which JSON lacks. Replace it in spec.select, or use a Parquet table."
                .formatted(value.real()));
      }
      number.encode(value, out);
    };
  }

  private static RowEncoder bare(LogicalType type) {
    ValueText spelling = ValueText.forType(type);
    return (value, out) -> RowEncoder.write(spelling.of(value), out);
  }

  private static RowEncoder quoted(LogicalType type) {
    ValueText spelling = ValueText.forType(type);
    Value text = new Value();
    return (value, out) -> {
      text.setText(spelling.of(value));
      string(text, out);
    };
  }

  private static void string(Value text, ByteStream.Output out) {
    byte[] bytes = text.bytes();
    int from = text.offset();
    int end = from + text.size();
    out.write('"');
    for (int at = from; at < end; at++) {
      int next = bytes[at] & 0xFF;
      if (next < ' ' || next == '"' || next == '\\') {
        out.write(bytes, from, at - from);
        out.write('\\');
        if (next < ' ') {
          RowEncoder.write("u00" + HexFormat.of().toHexDigits((byte) next), out);
        } else {
          out.write(next);
        }
        from = at + 1;
      }
    }
    out.write(bytes, from, end - from);
    out.write('"');
  }
}
