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
final class ValueEncoder {
  static final int JULIAN_DAY_OF_1970 = 2_440_588;

  private enum Form {
    BYTES,
    INT,
    LONG,
    FLOAT,
    DECIMAL,
    WALL_TIME,
    INSTANT
  }

  private final Form form;
  private final WallClock wallClock;
  private final int decimalBytes;
  private final int moreDecimals;

  ValueEncoder(LogicalType ours, LogicalType table, WallClock wallClock) {
    this.wallClock = wallClock;
    form =
        switch (table.getTypeRoot()) {
          case CHAR, VARCHAR, VARBINARY -> Form.BYTES;
          case BOOLEAN, TINYINT, SMALLINT, INTEGER, DATE -> Form.INT;
          case BIGINT, DOUBLE -> Form.LONG;
          case FLOAT -> Form.FLOAT;
          case DECIMAL -> Form.DECIMAL;
          case TIMESTAMP_WITHOUT_TIME_ZONE ->
              ours instanceof TimestampType ? Form.WALL_TIME : Form.INSTANT;
          default -> throw new IllegalArgumentException(table + " is not a simple type of Hive's");
        };
    decimalBytes = table instanceof DecimalType decimal ? ParquetTypes.bytesFor(decimal) : 0;
    moreDecimals =
        table instanceof DecimalType decimal
            ? decimal.getScale() - LogicalTypeChecks.getScale(ours)
            : 0;
  }

  /** The usual forms are kept apart, so that they are compiled into the loop over a row. */
  void encode(Value value, PlainValues into) {
    switch (form) {
      case BYTES -> into.addWithLength(value.bytes(), value.offset(), value.size());
      case LONG -> into.addLong(value.number());
      case INT -> into.addInt((int) value.number());
      default -> encodeRarer(value, into);
    }
  }

  private void encodeRarer(Value value, PlainValues into) {
    if (form == Form.DECIMAL) {
      decimal(value, into);
    } else if (form == Form.FLOAT) {
      into.addInt(Float.floatToRawIntBits((float) value.real()));
    } else {
      long wallMillis = form == Form.INSTANT ? wallClock.fromEpoch(value.number()) : value.number();
      into.addInt96(
          Math.floorMod(wallMillis, WallClock.DAY_MILLIS) * 1_000_000 + value.nanos(),
          (int) Math.floorDiv(wallMillis, WallClock.DAY_MILLIS) + JULIAN_DAY_OF_1970);
    }
  }

  /** Two's complement, most significant byte first. */
  private void decimal(Value value, PlainValues into) {
    int start = into.add(decimalBytes);
    int end = start + decimalBytes;
    if (value.isCompact() && moreDecimals == 0) {
      long unscaled = value.number();
      for (int at = end - 1; at >= start; at--, unscaled >>= Byte.SIZE) {
        into.bytes[at] = (byte) unscaled;
      }
      return;
    }
    byte[] digits = value.unscaled().multiply(BigInteger.TEN.pow(moreDecimals)).toByteArray();
    Arrays.fill(into.bytes, start, end, (byte) (digits[0] >> 7));
    System.arraycopy(digits, 0, into.bytes, end - digits.length, digits.length);
  }
}
