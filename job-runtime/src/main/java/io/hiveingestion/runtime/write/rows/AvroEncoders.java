package io.hiveingestion.runtime.write.rows;

import io.hiveingestion.runtime.hive.AvroSchemas;
import io.hiveingestion.runtime.row.Rejection;
import org.apache.avro.Schema;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.EncoderFactory;
import org.apache.flink.table.types.logical.ArrayType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.MapType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.hadoop.hive.serde2.ByteStream;
import org.jspecify.annotations.Nullable;

/** Writes Avro's binary encoding, and refuses what the schema cannot hold. */
final class AvroEncoders {
  private @Nullable BinaryEncoder encoder;

  RowEncoder of(LogicalType type, Schema nullable) {
    Schema schema = AvroSchemas.withoutNull(nullable);
    RowEncoder present = present(type, schema);
    boolean union = nullable.isUnion();
    int branch = union ? nullable.getTypes().indexOf(schema) : 0;
    return (value, out) -> {
      if (value.isNull() && !nullable.isNullable()) {
        throw new Rejection(
            Rejection.Code.MISSING_VALUE,
            "is NULL, which the table's Avro schema does not allow. Replace it in spec.select, as with COALESCE.");
      }
      if (union) {
        to(out).writeIndex(value.isNull() ? 1 - branch : branch);
      }
      if (!value.isNull()) {
        present.encode(value, out);
      }
    };
  }

  private RowEncoder present(LogicalType type, Schema schema) {
    if (type.is(LogicalTypeRoot.TIMESTAMP_WITHOUT_TIME_ZONE)) {
      return timestamp(AvroSchemas.unitsPerMilli(schema));
    }
    if (type.is(LogicalTypeRoot.DECIMAL)) {
      return decimal(schema);
    }
    return switch (schema.getType()) {
      case BOOLEAN -> (value, out) -> to(out).writeBoolean(value.number() != 0);
      case INT, LONG -> (value, out) -> to(out).writeLong(value.number());
      case FLOAT -> (value, out) -> to(out).writeFloat((float) value.real());
      case DOUBLE -> (value, out) -> to(out).writeDouble(value.real());
      case STRING, BYTES ->
          (value, out) -> to(out).writeBytes(value.bytes(), value.offset(), value.size());
      case FIXED -> fixed(schema.getFixedSize());
      case ENUM -> symbol(schema);
      case ARRAY -> items(of(((ArrayType) type).getElementType(), schema.getElementType()));
      case MAP ->
          items(
              of(((MapType) type).getKeyType(), Schema.create(Schema.Type.STRING)),
              of(((MapType) type).getValueType(), schema.getValueType()));
      case RECORD -> fields((RowType) type, schema);
      case UNION, NULL -> throw new IllegalArgumentException(schema + " is not a type of Hive's");
    };
  }

  private RowEncoder fields(RowType type, Schema record) {
    RowEncoder[] fields =
        record.getFields().stream()
            .map(field -> of(type.getTypeAt(field.pos()), field.schema()).in(field.name()))
            .toArray(RowEncoder[]::new);
    return (row, out) -> {
      for (int i = 0; i < fields.length; i++) {
        fields[i].encode(row.child(i), out);
      }
    };
  }

  private RowEncoder items(RowEncoder... parts) {
    return (items, out) -> {
      to(out).setItemCount(items.size() / parts.length);
      for (int i = 0; i < items.size(); i++) {
        parts[i % parts.length].encode(items.child(i), out);
      }
      to(out).writeArrayEnd();
    };
  }

  private RowEncoder timestamp(long perMilli) {
    long nanosPerUnit = 1_000_000 / perMilli;
    return (time, out) -> {
      if (time.nanos() % nanosPerUnit != 0
          || Math.abs(time.number()) >= Long.MAX_VALUE / perMilli) {
        throw new Rejection(
            Rejection.Code.BAD_VALUE,
            "is finer than the table's Avro timestamp, or beyond its range. Cut it in spec.select, as with CAST(... AS TIMESTAMP(3)).");
      }
      to(out).writeLong(time.number() * perMilli + time.nanos() / nanosPerUnit);
    };
  }

  private RowEncoder decimal(Schema schema) {
    return (value, out) -> {
      byte[] digits = value.unscaled().toByteArray();
      if (schema.getType() == Schema.Type.BYTES) {
        to(out).writeBytes(digits);
        return;
      }
      for (int i = digits.length; i < schema.getFixedSize(); i++) {
        out.write(digits[0] >> 7);
      }
      to(out).writeFixed(digits);
    };
  }

  private RowEncoder fixed(int size) {
    return (value, out) -> {
      if (value.size() != size) {
        throw new Rejection(
            Rejection.Code.BAD_VALUE,
            "has %d bytes, and the table's Avro schema takes exactly %d. Correct it in spec.select."
                .formatted(value.size(), size));
      }
      to(out).writeFixed(value.bytes(), value.offset(), size);
    };
  }

  private RowEncoder symbol(Schema schema) {
    return (text, out) -> {
      if (!schema.hasEnumSymbol(text.text())) {
        throw Rejection.of(
            Rejection.Code.BAD_VALUE,
            text.bytes(),
            text.offset(),
            text.size(),
            "is none of %s. Add it to the enum in the table's Avro schema."
                .formatted(schema.getEnumSymbols()));
      }
      to(out).writeEnum(schema.getEnumOrdinal(text.text()));
    };
  }

  /** It has no buffer of its own, so it is pointed at the output anew. */
  private BinaryEncoder to(ByteStream.Output out) {
    encoder = EncoderFactory.get().directBinaryEncoder(out, encoder);
    return encoder;
  }
}
