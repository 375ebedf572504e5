package io.hiveingestion.runtime.transform;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hiveingestion.runtime.row.Value;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.flink.table.data.ArrayData;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.data.GenericArrayData;
import org.apache.flink.table.data.GenericMapData;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.MapData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.data.binary.BinaryStringData;
import org.apache.flink.table.types.logical.ArrayType;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.MapType;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/** Converts between a {@link Value} and the objects that Flink's code takes and gives. */
public final class FlinkValues {
  @FunctionalInterface
  public interface ToFlink {
    @Nullable Object convert(Value value);
  }

  @FunctionalInterface
  public interface FromFlink {
    void convert(@Nullable Object object, Value into);
  }

  private FlinkValues() {}

  public static ToFlink toFlink(LogicalType type) {
    List<ToFlink> children = type.getChildren().stream().map(FlinkValues::toFlink).toList();
    Function<Value, Object> present =
        switch (type.getTypeRoot()) {
          case CHAR, VARCHAR ->
              value -> StringData.fromBytes(value.bytes(), value.offset(), value.size());
          case BINARY, VARBINARY -> Value::copyOfBytes;
          case BOOLEAN -> value -> value.number() != 0;
          case TINYINT -> value -> (byte) value.number();
          case SMALLINT -> value -> (short) value.number();
          case INTEGER, DATE, TIME_WITHOUT_TIME_ZONE -> value -> (int) value.number();
          case BIGINT -> Value::number;
          case FLOAT -> value -> (float) value.real();
          case DOUBLE -> Value::real;
          case DECIMAL -> value -> decimal(value, (DecimalType) type);
          case TIMESTAMP_WITHOUT_TIME_ZONE, TIMESTAMP_WITH_LOCAL_TIME_ZONE ->
              value -> TimestampData.fromEpochMillis(value.number(), value.nanos());
          case ROW -> value -> GenericRowData.of(convertChildren(value, children));
          case ARRAY -> value -> new GenericArrayData(convertChildren(value, children));
          case MAP -> value -> map(convertChildren(value, children));
          default -> throw new IllegalArgumentException(type + " is not a column type");
        };
    return value -> value.isNull() ? null : present.apply(value);
  }

  /** A user's function takes text as a String, which the JDK decodes far faster than Flink. */
  static ToFlink toArgument(LogicalType type) {
    return type.is(LogicalTypeFamily.CHARACTER_STRING)
        ? value -> value.isNull() ? null : StringData.fromString(value.text())
        : toFlink(type);
  }

  public static FromFlink fromFlink(LogicalType type) {
    BiConsumer<Object, Value> present =
        switch (type.getTypeRoot()) {
          case CHAR, VARCHAR -> (object, into) -> into.setBytes(utf8((BinaryStringData) object));
          case BINARY, VARBINARY -> (object, into) -> into.setBytes((byte[]) object);
          case BOOLEAN -> (object, into) -> into.setNumber((Boolean) object ? 1 : 0);
          case TINYINT, SMALLINT, INTEGER, BIGINT, DATE, TIME_WITHOUT_TIME_ZONE ->
              (object, into) -> into.setNumber(((Number) object).longValue());
          case FLOAT, DOUBLE -> (object, into) -> into.setReal(((Number) object).doubleValue());
          case DECIMAL ->
              (object, into) -> fromDecimal((DecimalData) object, (DecimalType) type, into);
          case TIMESTAMP_WITHOUT_TIME_ZONE, TIMESTAMP_WITH_LOCAL_TIME_ZONE ->
              (object, into) ->
                  into.setTimestamp(
                      ((TimestampData) object).getMillisecond(),
                      ((TimestampData) object).getNanoOfMillisecond());
          case ROW -> fromRow((RowType) type);
          case ARRAY -> fromArray((ArrayType) type);
          case MAP -> fromMap((MapType) type);
          default -> throw new IllegalArgumentException(type + " is not a column type");
        };
    return (object, into) -> {
      if (object == null) {
        into.setNull();
      } else {
        present.accept(object, into);
      }
    };
  }

  /**
   * The converters take turns, which serves a row's fields, an array's elements and a map's pairs.
   */
  private static @Nullable Object[] convertChildren(Value value, List<ToFlink> converters) {
    @Nullable Object[] objects = new Object[value.size()];
    for (int i = 0; i < objects.length; i++) {
      objects[i] = converters.get(i % converters.size()).convert(value.child(i));
    }
    return objects;
  }

  /** The JDK encodes a function's result several times faster than Flink does. */
  private static byte[] utf8(BinaryStringData text) {
    return text.getBinarySection() == null ? text.toString().getBytes(UTF_8) : text.toBytes();
  }

  private static MapData map(@Nullable Object[] pairs) {
    Map<Object, Object> map = new LinkedHashMap<>();
    for (int i = 0; i < pairs.length; i += 2) {
      map.put(pairs[i], pairs[i + 1]);
    }
    return new GenericMapData(map);
  }

  private static DecimalData decimal(Value value, DecimalType type) {
    return DecimalData.isCompact(type.getPrecision())
        ? DecimalData.fromUnscaledLong(value.number(), type.getPrecision(), type.getScale())
        : DecimalData.fromBigDecimal(
            new BigDecimal(value.unscaled(), type.getScale()),
            type.getPrecision(),
            type.getScale());
  }

  /** Some of Flink's functions give a decimal of another scale than the planner said. */
  private static void fromDecimal(DecimalData decimal, DecimalType type, Value into) {
    if (decimal.isCompact()
        && decimal.scale() == type.getScale()
        && decimal.precision() <= type.getPrecision()) {
      into.setNumber(decimal.toUnscaledLong());
      return;
    }
    BigDecimal scaled = decimal.toBigDecimal().setScale(type.getScale(), RoundingMode.HALF_UP);
    if (scaled.precision() > type.getPrecision()) {
      throw new ArithmeticException(scaled + " does not fit " + type);
    }
    into.setUnscaled(scaled.unscaledValue());
  }

  private static BiConsumer<Object, Value> fromRow(RowType type) {
    List<FromFlink> fields = type.getChildren().stream().map(FlinkValues::fromFlink).toList();
    List<RowData.FieldGetter> getters =
        IntStream.range(0, fields.size())
            .mapToObj(i -> RowData.createFieldGetter(type.getTypeAt(i).copy(true), i))
            .toList();
    return (object, into) -> {
      into.setChildren(fields.size());
      for (int i = 0; i < fields.size(); i++) {
        fields.get(i).convert(getters.get(i).getFieldOrNull((RowData) object), into.child(i));
      }
    };
  }

  private static BiConsumer<Object, Value> fromArray(ArrayType type) {
    FromFlink element = fromFlink(type.getElementType());
    ArrayData.ElementGetter getter =
        ArrayData.createElementGetter(type.getElementType().copy(true));
    return (object, into) -> {
      ArrayData array = (ArrayData) object;
      into.setChildren(array.size());
      for (int i = 0; i < array.size(); i++) {
        element.convert(getter.getElementOrNull(array, i), into.child(i));
      }
    };
  }

  private static BiConsumer<Object, Value> fromMap(MapType type) {
    FromFlink key = fromFlink(type.getKeyType());
    FromFlink value = fromFlink(type.getValueType());
    ArrayData.ElementGetter keyGetter = ArrayData.createElementGetter(type.getKeyType().copy(true));
    ArrayData.ElementGetter valueGetter =
        ArrayData.createElementGetter(type.getValueType().copy(true));
    return (object, into) -> {
      ArrayData keys = ((MapData) object).keyArray();
      ArrayData values = ((MapData) object).valueArray();
      into.setChildren(2 * keys.size());
      for (int i = 0; i < keys.size(); i++) {
        key.convert(keyGetter.getElementOrNull(keys, i), into.child(2 * i));
        value.convert(valueGetter.getElementOrNull(values, i), into.child(2 * i + 1));
        if (into.child(2 * i).isNull()) {
          throw new IllegalArgumentException("a MAP in Hive cannot have NULL as a key");
        }
      }
    };
  }
}
