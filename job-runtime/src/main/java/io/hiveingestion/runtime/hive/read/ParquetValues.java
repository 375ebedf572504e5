package io.hiveingestion.runtime.hive.read;

import io.hiveingestion.runtime.row.Value;
import io.hiveingestion.runtime.row.WallClock;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.BiConsumer;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;

/** The Hive type of a Parquet column's values, and how one is read. */
record ParquetValues(String type, BiConsumer<ColumnReader, Value> decoder) {
  private static final int JULIAN_DAY_OF_1970 = 2_440_588;

  static ParquetValues of(PrimitiveType stored, StoredTimes times) {
    LogicalTypeAnnotation meaning = stored.getLogicalTypeAnnotation();
    if (meaning instanceof DecimalLogicalTypeAnnotation decimal) {
      return new ParquetValues(
          "decimal(%d,%d)".formatted(decimal.getPrecision(), decimal.getScale()),
          switch (stored.getPrimitiveTypeName()) {
            case INT32, INT64 -> plain(stored, times).decoder();
            default -> (column, into) -> unscaled(column.getBinary().toByteBuffer(), into);
          });
    }
    if (meaning instanceof TimestampLogicalTypeAnnotation time) {
      long perMilli =
          switch (time.getUnit()) {
            case MILLIS -> 1;
            case MICROS -> 1_000;
            case NANOS -> 1_000_000;
          };
      StoredTimes clock = time.isAdjustedToUTC() ? times : new StoredTimes(null);
      return new ParquetValues(
          "timestamp", (column, into) -> clock.set(column.getLong(), perMilli, into));
    }
    if (meaning instanceof IntLogicalTypeAnnotation integer) {
      return integer(integer, plain(stored, times));
    }
    ParquetValues plain = plain(stored, times);
    return meaning instanceof DateLogicalTypeAnnotation ? plain.as("date") : plain;
  }

  private static ParquetValues integer(IntLogicalTypeAnnotation integer, ParquetValues plain) {
    int bits = integer.getBitWidth();
    if (bits < Integer.SIZE && integer.isSigned()) {
      return plain.as(bits == Byte.SIZE ? "tinyint" : "smallint");
    }
    if (bits < Integer.SIZE || integer.isSigned()) {
      return plain;
    }
    return bits == Integer.SIZE
        ? new ParquetValues(
            "bigint", (column, into) -> into.setNumber(Integer.toUnsignedLong(column.getInteger())))
        : new ParquetValues(
            "decimal(20,0)",
            (column, into) ->
                into.setUnscaled(new BigInteger(Long.toUnsignedString(column.getLong()))));
  }

  private static ParquetValues plain(PrimitiveType stored, StoredTimes times) {
    return switch (stored.getPrimitiveTypeName()) {
      case BOOLEAN ->
          new ParquetValues(
              "boolean", (column, into) -> into.setNumber(column.getBoolean() ? 1 : 0));
      case INT32 -> new ParquetValues("int", (column, into) -> into.setNumber(column.getInteger()));
      case INT64 -> new ParquetValues("bigint", (column, into) -> into.setNumber(column.getLong()));
      case FLOAT -> new ParquetValues("float", (column, into) -> into.setReal(column.getFloat()));
      case DOUBLE ->
          new ParquetValues("double", (column, into) -> into.setReal(column.getDouble()));
      case BINARY, FIXED_LEN_BYTE_ARRAY ->
          new ParquetValues(
              "string", (column, into) -> into.setBytesOrNull(column.getBinary().toByteBuffer()));
      case INT96 ->
          new ParquetValues(
              "timestamp", (column, into) -> int96(column.getBinary().toByteBuffer(), times, into));
    };
  }

  private ParquetValues as(String otherType) {
    return new ParquetValues(otherType, decoder);
  }

  private static void int96(ByteBuffer bytes, StoredTimes times, Value into) {
    long nanos = bytes.order(ByteOrder.LITTLE_ENDIAN).getLong();
    long days = (long) bytes.getInt() - JULIAN_DAY_OF_1970;
    times.setMillis(
        days * WallClock.DAY_MILLIS + Math.floorDiv(nanos, 1_000_000),
        Math.floorMod(nanos, 1_000_000),
        into);
  }

  /** Two's complement, most significant byte first, as Avro has it too. */
  static void unscaled(ByteBuffer bytes, Value into) {
    if (bytes.remaining() > Long.BYTES) {
      into.setUnscaled(
          new BigInteger(bytes.array(), bytes.arrayOffset() + bytes.position(), bytes.remaining()));
      return;
    }
    long unscaled = bytes.get(bytes.position());
    for (int at = bytes.position() + 1; at < bytes.limit(); at++) {
      unscaled = unscaled << Byte.SIZE | (bytes.get(at) & 0xFF);
    }
    into.setNumber(unscaled);
  }
}
