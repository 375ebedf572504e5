package io.hiveingestion.runtime.hive.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.hiveingestion.runtime.decode.TextConverter;
import io.hiveingestion.runtime.hive.FileLayout;
import io.hiveingestion.runtime.row.Rejection;
import io.hiveingestion.runtime.row.Value;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.flink.table.types.logical.ArrayType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.MapType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.hadoop.hive.serde2.lazy.LazySerDeParameters;
import org.apache.hadoop.io.BinaryComparable;
import org.apache.hadoop.io.Writable;

/**
 * Reads LazySimpleSerDe's text. Where that would make NULL of a bad field, this rejects the line.
 */
final class DelimitedParser implements RecordParser {
  private static final int NO_ESCAPE = 256;

  private final LazySerDeParameters settings;
  private final byte[] nullText;
  private final int escape;
  private final Charset charset;
  private final TextConverter line;

  DelimitedParser(FileLayout layout, Wanted wanted) {
    settings = layout.delimiters();
    nullText = settings.getNullSequence().copyBytes();
    escape = settings.isEscaped() ? settings.getEscapeChar() : NO_ESCAPE;
    charset = layout.charset();
    line = fields(wanted, layout.columns().size(), 0);
  }

  @Override
  public void parse(Writable record, Value row) {
    BinaryComparable text = (BinaryComparable) record;
    if (charset.equals(UTF_8)) {
      line.convert(text.getBytes(), 0, text.getLength(), row);
      return;
    }
    try {
      ByteBuffer bytes = ByteBuffer.wrap(text.getBytes(), 0, text.getLength());
      ByteBuffer utf8 = UTF_8.encode(charset.newDecoder().decode(bytes));
      line.convert(utf8.array(), utf8.arrayOffset(), utf8.limit(), row);
    } catch (CharacterCodingException e) {
      throw new Rejection(
          Rejection.Code.MALFORMED,
          "The line is not %s. Check the table's serialization.encoding.".formatted(charset));
    }
  }

  private TextConverter nullable(LogicalType type, int level) {
    TextConverter converter =
        switch (type.getTypeRoot()) {
          case ROW -> struct((RowType) type, level);
          case ARRAY -> array(nullable(((ArrayType) type).getElementType(), level + 1), level);
          case MAP -> map((MapType) type, level);
          default -> unescaped(simple(type));
        };
    return (text, offset, length, into) -> {
      if (length != nullText.length
          || !Arrays.equals(text, offset, offset + length, nullText, 0, length)) {
        converter.convert(text, offset, length, into);
      }
    };
  }

  private TextConverter struct(RowType type, int level) {
    int width = type.getFieldCount();
    return fields(new Wanted(type, IntStream.range(0, width).boxed().toList()), width, level);
  }

  /** As in Hive, missing fields are NULL and those beyond the last column are passed over. */
  private TextConverter fields(Wanted wanted, int width, int level) {
    byte separator = separator(level);
    int needed = wanted.positions().stream().max(Integer::compare).orElse(-1) + 1;
    int[] slots = IntStream.range(0, needed).map(wanted.positions()::indexOf).toArray();
    int takesRest = level == 0 && settings.isLastColumnTakesRest() ? width - 1 : -1;
    TextConverter[] converters =
        wanted.columns().getChildren().stream()
            .map(type -> nullable(type, level + 1))
            .toArray(TextConverter[]::new);
    return (text, offset, length, into) -> {
      into.setChildren(converters.length);
      int end = offset + length;
      for (int field = 0, start = offset; field < needed && start <= end; field++) {
        int stop = field == takesRest ? end : find(separator, text, start, end);
        int slot = slots[field];
        if (slot >= 0) {
          try {
            converters[slot].convert(text, start, stop - start, into.child(slot));
          } catch (Rejection rejection) {
            throw rejection.in(wanted.name(slot));
          }
        }
        start = stop + 1;
      }
    };
  }

  private TextConverter array(TextConverter element, int level) {
    TextConverter adding =
        (text, offset, length, into) -> element.convert(text, offset, length, into.addChild());
    return items(adding, separator(level));
  }

  /** As in Hive, the first entry of a key counts, and one without a key does not. */
  private TextConverter map(MapType type, int level) {
    byte separator = separator(level + 1);
    TextConverter keys = nullable(type.getKeyType(), level + 2);
    TextConverter values = nullable(type.getValueType(), level + 2);
    Set<Object> seen = new HashSet<>();
    Value key = new Value();
    TextConverter entry =
        (text, offset, length, into) -> {
          if (into.size() == 0) {
            seen.clear();
          }
          int end = offset + length;
          int stop = find(separator, text, offset, end);
          key.setNull();
          keys.convert(text, offset, stop - offset, key);
          if (!key.isNull() && seen.add(key.identity())) {
            keys.convert(text, offset, stop - offset, into.addChild());
            Value value = into.addChild();
            if (stop < end) {
              values.convert(text, stop + 1, end - stop - 1, value);
            }
          }
        };
    return items(entry, separator(level));
  }

  private TextConverter items(TextConverter item, byte separator) {
    return (text, offset, length, into) -> {
      into.setChildren(0);
      int end = offset + length;
      for (int start = offset; length > 0 && start <= end; ) {
        int stop = find(separator, text, start, end);
        item.convert(text, start, stop - start, into);
        start = stop + 1;
      }
    };
  }

  private TextConverter simple(LogicalType type) {
    TextConverter converter = TextConverter.fromBytes(type, null, ZoneOffset.UTC);
    return switch (type.getTypeRoot()) {
      case CHAR ->
          (text, offset, length, into) -> {
            into.setBytes(text, offset, length);
            Retyping.unpad(into);
            converter.convert(text, offset, into.size(), into);
          };
      case VARBINARY -> either(TextConverter.to(type, null, ZoneOffset.UTC), converter);
      case TIMESTAMP_WITHOUT_TIME_ZONE ->
          requireNonNullElse(settings.getTimestampFormats(), List.<String>of()).stream()
              .map(format -> format.equals("millis") ? "epochMillis" : format)
              .map(format -> TextConverter.to(type, format, ZoneOffset.UTC))
              .reduce(DelimitedParser::either)
              .map(formatted -> either(formatted, converter))
              .orElse(converter);
      case VARCHAR -> converter;
      default -> TextConverter.to(type, null, ZoneOffset.UTC);
    };
  }

  private static TextConverter either(TextConverter first, TextConverter second) {
    return (text, offset, length, into) -> {
      try {
        first.convert(text, offset, length, into);
      } catch (Rejection rejection) {
        second.convert(text, offset, length, into);
      }
    };
  }

  private TextConverter unescaped(TextConverter converter) {
    if (escape == NO_ESCAPE) {
      return converter;
    }
    return (text, offset, length, into) -> {
      byte[] plain = new byte[length];
      int size = 0;
      for (int at = offset, end = offset + length; at < end; at++) {
        byte next = text[at];
        if (next == escape && at + 1 < end) {
          next = text[++at];
          next = next == 'n' ? (byte) '\n' : next == 'r' ? (byte) '\r' : next;
        }
        plain[size++] = next;
      }
      converter.convert(plain, 0, size, into);
    };
  }

  private int find(byte separator, byte[] text, int start, int end) {
    for (int at = start; at < end; at++) {
      if (text[at] == separator) {
        return at;
      }
      if (text[at] == escape) {
        at++;
      }
    }
    return end;
  }

  private byte separator(int level) {
    if (level >= settings.getSeparators().length) {
      throw new Misfit("its types are nested more deeply than the table has delimiters");
    }
    return settings.getSeparators()[level];
  }
}
