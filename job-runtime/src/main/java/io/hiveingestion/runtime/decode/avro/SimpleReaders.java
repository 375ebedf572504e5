package io.hiveingestion.runtime.decode.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.math.LongMath;
import io.hiveingestion.runtime.decode.RawDecoder;
import io.hiveingestion.runtime.decode.TextConverter;
import io.hiveingestion.runtime.row.Value;
import io.hiveingestion.runtime.row.WallClock;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.UUID;
import org.apache.avro.Schema;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.TimestampType;
import org.jspecify.annotations.Nullable;

/**
 * Makes the reader of a simple Avro value for a column. A value of the column's own kind is taken
 * as it is. Any other goes by way of its text, so it converts as in every other format.
 */
final class SimpleReaders {
  private final Schema schema;
  private final Meaning meaning;
  private final LogicalType type;
  private final ZoneId zone;

  private SimpleReaders(Schema schema, LogicalType type, ZoneId zone) {
    this.schema = schema;
    this.type = type;
    this.zone = zone;
    Meaning declared = Meaning.of(schema);
    boolean integer = schema.getType() == Schema.Type.INT || schema.getType() == Schema.Type.LONG;
    // A numeric column takes a time's count.
    this.meaning =
        integer && type.is(LogicalTypeFamily.NUMERIC)
            ? new Meaning(schema, Meaning.Kind.PLAIN, 0)
            : declared;
  }

  static AvroReader of(Schema schema, LogicalType type, @Nullable String format, ZoneId zone) {
    return new SimpleReaders(schema, type, zone).reader(format);
  }

  private AvroReader reader(@Nullable String format) {
    boolean plain = meaning.kind() == Meaning.Kind.PLAIN;
    if (plain && (schema.getType() == Schema.Type.BYTES || schema.getType() == Schema.Type.FIXED)) {
      TextConverter converter = RawDecoder.converterTo(type, format, zone);
      return (in, into) -> convert(converter, in.readBytes(schema), into);
    }
    if (schema.getType() == Schema.Type.STRING) {
      TextConverter converter = RawDecoder.converterFromText(type, format, zone);
      return (in, into) -> convert(converter, in.readString(), into);
    }
    // A format is for text, and for a count whose unit the schema does not give.
    TextConverter converter =
        RawDecoder.converterFromText(
            type, plain && !type.is(LogicalTypeFamily.NUMERIC) ? format : null, zone);
    AvroReader asText = (in, into) -> converter.convert(meaning.readText(in), into);
    Shortcut shortcut = shortcut(converter);
    return shortcut == null
        ? asText
        : (in, into) -> {
          int start = in.position();
          if (!shortcut.read(in, into)) {
            in.rewind(start);
            asText.read(in, into);
          }
        };
  }

  /** Returns false for a value that needs a closer look. */
  @FunctionalInterface
  private interface Shortcut {
    boolean read(AvroInput in, Value into);
  }

  private @Nullable Shortcut shortcut(TextConverter converter) {
    return switch (meaning.kind()) {
      case PLAIN -> plain(converter);
      case DECIMAL ->
          type instanceof DecimalType decimal && decimal.getScale() == meaning.digits()
              ? decimal(LongMath.saturatedPow(10, decimal.getPrecision()))
              : null;
      case DATE ->
          type.is(LogicalTypeRoot.DATE)
              ? (in, into) -> {
                into.setNumber(in.readInt());
                return WallClock.inRange(into.number() * WallClock.DAY_MILLIS);
              }
              : null;
      case INSTANT ->
          type.is(LogicalTypeFamily.TIMESTAMP)
              ? timestamp(type instanceof TimestampType ? zone : ZoneOffset.UTC)
              : null;
      case WALL_TIME -> type instanceof TimestampType ? timestamp(ZoneOffset.UTC) : null;
      case TIME, UUID -> null;
    };
  }

  private @Nullable Shortcut plain(TextConverter converter) {
    return switch (schema.getType()) {
      case INT, LONG -> type.is(LogicalTypeFamily.INTEGER_NUMERIC) ? integer() : null;
      case BOOLEAN ->
          type.is(LogicalTypeRoot.BOOLEAN)
              ? always((in, into) -> into.setNumber(in.readBoolean() ? 1 : 0))
              : null;
      // Avro's own promotion, which is also how old rows read once a FLOAT column is widened.
      case FLOAT ->
          type.is(LogicalTypeFamily.APPROXIMATE_NUMERIC)
              ? always((in, into) -> into.setReal(in.readFloat()))
              : null;
      case DOUBLE ->
          type.is(LogicalTypeRoot.DOUBLE)
              ? always((in, into) -> into.setReal(in.readDouble()))
              : null;
      case ENUM -> {
        byte[][] symbols =
            schema.getEnumSymbols().stream()
                .map(name -> name.getBytes(UTF_8))
                .toArray(byte[][]::new);
        yield always((in, into) -> {
          byte[] symbol = symbols[in.readChoice(symbols.length)];
          converter.convert(symbol, 0, symbol.length, into);
        });
      }
      default -> null;
    };
  }

  private Shortcut integer() {
    long most =
        switch (type.getTypeRoot()) {
          case TINYINT -> Byte.MAX_VALUE;
          case SMALLINT -> Short.MAX_VALUE;
          case INTEGER -> Integer.MAX_VALUE;
          default -> Long.MAX_VALUE;
        };
    return (in, into) -> {
      long number = in.readInteger(schema);
      into.setNumber(number);
      return number <= most && number >= ~most;
    };
  }

  private Shortcut decimal(long bound) {
    return (in, into) -> {
      Value bytes = in.readBytes(schema);
      if (bytes.size() == 0 || bytes.size() > Long.BYTES) {
        return false;
      }
      long unscaled = bytes.bytes()[bytes.offset()];
      for (int i = 1; i < bytes.size(); i++) {
        unscaled = (unscaled << Byte.SIZE) | (bytes.bytes()[bytes.offset() + i] & 0xFF);
      }
      into.setNumber(unscaled);
      return unscaled < bound && unscaled > -bound;
    };
  }

  private Shortcut timestamp(ZoneId shownIn) {
    WallClock clock = new WallClock(shownIn);
    long perMilli = meaning.unitsPerMilli();
    return (in, into) -> {
      long count = in.readInteger(schema);
      long millis = Math.floorDiv(count, perMilli);
      if (!WallClock.inRange(millis)) {
        return false;
      }
      into.setTimestamp(
          clock.fromEpoch(millis), (int) (Math.floorMod(count, perMilli) * (1_000_000 / perMilli)));
      return true;
    };
  }

  private static Shortcut always(AvroReader reader) {
    return (in, into) -> {
      reader.read(in, into);
      return true;
    };
  }

  private static void convert(TextConverter converter, Value text, Value into) {
    converter.convert(text.bytes(), text.offset(), text.size(), into);
  }
}
