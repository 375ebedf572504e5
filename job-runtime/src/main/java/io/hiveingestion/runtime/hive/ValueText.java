package io.hiveingestion.runtime.hive;

import io.hiveingestion.runtime.row.Value;
import io.hiveingestion.runtime.row.WallClock;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.util.Base64;
import java.util.Locale;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;

/** The text of a simple value that is not NULL, as Hive writes and reads it. Bytes are base64. */
@FunctionalInterface
public interface ValueText {
  DateTimeFormatter TIMESTAMP =
      new DateTimeFormatterBuilder()
          .appendPattern("uuuu-MM-dd HH:mm:ss")
          .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
          .toFormatter(Locale.ROOT);

  String of(Value value);

  static ValueText forType(LogicalType type) {
    return switch (type.getTypeRoot()) {
      case CHAR, VARCHAR -> Value::text;
      case BINARY, VARBINARY -> value -> Base64.getEncoder().encodeToString(value.copyOfBytes());
      case BOOLEAN -> value -> Boolean.toString(value.number() != 0);
      case TINYINT, SMALLINT, INTEGER, BIGINT -> value -> Long.toString(value.number());
      case FLOAT -> value -> Float.toString((float) value.real());
      case DOUBLE -> value -> Double.toString(value.real());
      case DECIMAL -> {
        int scale = LogicalTypeChecks.getScale(type);
        yield value -> new BigDecimal(value.unscaled(), scale).toPlainString();
      }
      case DATE -> value -> LocalDate.ofEpochDay(value.number()).toString();
      case TIMESTAMP_WITHOUT_TIME_ZONE ->
          value -> TIMESTAMP.format(WallClock.dateTime(value.number()).plusNanos(value.nanos()));
      default -> throw new IllegalArgumentException(type + " is not a simple type of Hive's");
    };
  }
}
