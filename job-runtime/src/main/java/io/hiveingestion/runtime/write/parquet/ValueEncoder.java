package io.hiveingestion.runtime.write.parquet;

import io.hiveingestion.runtime.row.Value;
import io.hiveingestion.runtime.row.WallClock;
import java.math.BigInteger;
import java.util.Arrays;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.TimestampType;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;

/** Puts a simple value into the form that {@link ParquetTypes} gives the table's type. */
@FunctionalInterface
interface ValueEncoder {
  int JULIAN_DAY_OF_1970 = 2_440_588;

  void encode(Value value, PlainValues into);

  static ValueEncoder of(LogicalType ours, LogicalType table, WallClock wallClock) {
    return switch (table.getTypeRoot()) {
      case CHAR, VARCHAR, VARBINARY ->
          (value, into) -> into.addWithLength(value.bytes(), value.offset(), value.size());
      case BOOLEAN, TINYINT, SMALLINT, INTEGER, DATE ->
          (value, into) -> into.addInt((int) value.number());
      case BIGINT, DOUBLE -> (value, into) -> into.addLong(value.number());
      case FLOAT -> (value, into) -> into.addInt(Float.floatToRawIntBits((float) value.real()));
      case DECIMAL ->
          decimal(
              ParquetTypes.bytesFor((DecimalType) table),
              LogicalTypeChecks.getScale(table) - LogicalTypeChecks.getScale(ours));
      case TIMESTAMP_WITHOUT_TIME_ZONE ->
          ours instanceof TimestampType
              ? (value, into) -> timestamp(value.number(), value.nanos(), into)
              : (value, into) ->
                  timestamp(wallClock.fromEpoch(value.number()), value.nanos(), into);
      default -> throw new IllegalArgumentException(table + " is not a simple type of Hive's");
    };
  }

  private static void timestamp(long wallMillis, int nanos, PlainValues into) {
    into.addInt96(
        Math.floorMod(wallMillis, WallClock.DAY_MILLIS) * 1_000_000 + nanos,
        (int) Math.floorDiv(wallMillis, WallClock.DAY_MILLIS) + JULIAN_DAY_OF_1970);
  }

  /** Two's complement, most significant byte first. */
  private static ValueEncoder decimal(int length, int moreDecimals) {
    BigInteger factor = BigInteger.TEN.pow(moreDecimals);
    return (value, into) -> {
      int start = into.add(length);
      if (value.isCompact() && moreDecimals == 0) {
        long unscaled = value.number();
        for (int at = start + length - 1; at >= start; at--, unscaled >>= Byte.SIZE) {
          into.bytes[at] = (byte) unscaled;
        }
        return;
      }
      byte[] digits = value.unscaled().multiply(factor).toByteArray();
      Arrays.fill(into.bytes, start, start + length, (byte) (digits[0] >> 7));
      System.arraycopy(digits, 0, into.bytes, start + length - digits.length, digits.length);
    };
  }
}
