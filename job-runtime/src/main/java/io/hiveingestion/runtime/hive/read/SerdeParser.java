package io.hiveingestion.runtime.hive.read;

import io.hiveingestion.runtime.IngestionException;
import io.hiveingestion.runtime.hive.FileLayout;
import io.hiveingestion.runtime.row.Rejection;
import io.hiveingestion.runtime.row.Value;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.function.Consumer;
import org.apache.flink.table.types.logical.ArrayType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.MapType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.common.type.Date;
import org.apache.hadoop.hive.common.type.HiveBaseChar;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.serde2.Deserializer;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.MapObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/** Reads records with the table's own SerDe. */
final class SerdeParser implements RecordParser {
  /** Is given a NULL to fill, and an object that is not null. */
  private interface Reader {
    void read(Object object, Value into);

    default void readNullable(@Nullable Object object, Value into) {
      if (object != null) {
        read(object, into);
      }
    }
  }

  private final Deserializer serde;
  private final Reader columns;

  SerdeParser(FileLayout layout, Wanted wanted, Configuration hadoop) {
    serde = start(layout, hadoop);
    StructObjectInspector row = inspector(serde);
    columns = layout.columns().isEmpty() ? byName(row, wanted.columns()) : fields(row, wanted);
  }

  /**
   * The metastore's columns, unless it leaves them to the SerDe. The SerDe must start either way.
   */
  static List<FieldSchema> columns(FileLayout layout, Configuration hadoop) {
    StructObjectInspector row = inspector(start(layout, hadoop));
    return !layout.columns().isEmpty()
        ? layout.columns()
        : row.getAllStructFieldRefs().stream()
            .map(field ->
                new FieldSchema(
                    field.getFieldName(), field.getFieldObjectInspector().getTypeName(), null))
            .toList();
  }

  @Override
  public void parse(Writable record, Value row) {
    try {
      Object object = serde.deserialize(record);
      if (object == null) {
        throw new SerDeException("it holds no row");
      }
      columns.read(object, row);
    } catch (Rejection rejection) {
      throw rejection;
    } catch (SerDeException | RuntimeException e) {
      throw new Rejection(
          Rejection.Code.MALFORMED,
          "%s cannot read the record (%s). Correct it, or the table's definition."
              .formatted(serde.getClass().getSimpleName(), IngestionException.deepestMessage(e)));
    }
  }

  private static Deserializer start(FileLayout layout, Configuration hadoop) {
    String name =
        layout.kind() == FileLayout.Kind.HIVE_JSON ? FileLayout.HIVE_JSON_SERDE : layout.serde();
    Deserializer serde = InputFormatRows.instance(name, Deserializer.class, hadoop);
    Properties properties = layout.serdeProperties();
    // With this, OpenX would give a row of NULLs for a bad line.
    properties.remove("ignore.malformed.json");
    try {
      serde.initialize(new Configuration(hadoop), properties);
      return serde;
    } catch (SerDeException | RuntimeException | LinkageError e) {
      throw notStarted(serde, e);
    }
  }

  private static StructObjectInspector inspector(Deserializer serde) {
    try {
      return (StructObjectInspector) serde.getObjectInspector();
    } catch (SerDeException e) {
      throw notStarted(serde, e);
    }
  }

  private static Misfit notStarted(Deserializer serde, Throwable cause) {
    return new Misfit(
        "the SerDe %s does not start (%s). Check its properties, and that the job's image has the jars it needs."
            .formatted(serde.getClass().getName(), IngestionException.describe(cause)));
  }

  private static Reader reader(String name, ObjectInspector stored, LogicalType type) {
    if (stored instanceof StructObjectInspector struct && type instanceof RowType row) {
      return byName(struct, row);
    }
    if (stored instanceof ListObjectInspector list && type instanceof ArrayType array) {
      Reader element = reader(name, list.getListElementObjectInspector(), array.getElementType());
      return (object, into) -> {
        List<?> elements = list.getList(object);
        if (elements != null) {
          into.setChildren(0);
          elements.forEach(each -> element.readNullable(each, into.addChild()));
        }
      };
    }
    if (stored instanceof MapObjectInspector map && type instanceof MapType mapType) {
      Reader keys = reader(name, map.getMapKeyObjectInspector(), mapType.getKeyType());
      Reader values = reader(name, map.getMapValueObjectInspector(), mapType.getValueType());
      return (object, into) -> {
        Map<?, ?> entries = map.getMap(object);
        if (entries != null) {
          into.setChildren(0);
          entries.forEach((key, value) -> {
            keys.readNullable(key, into.addChild());
            values.readNullable(value, into.addChild());
          });
        }
      };
    }
    Consumer<Value> retyping = Retyping.of(name, stored.getTypeName(), type);
    PrimitiveObjectInspector simple = (PrimitiveObjectInspector) stored;
    int scale = simple.scale();
    return (object, into) -> {
      Object value = simple.getPrimitiveJavaObject(object);
      if (value != null) {
        set(value, scale, into);
        retyping.accept(into);
      }
    };
  }

  private static Reader byName(StructObjectInspector struct, RowType type) {
    List<String> names =
        struct.getAllStructFieldRefs().stream().map(StructField::getFieldName).toList();
    return fields(struct, Wanted.byName(type, names));
  }

  private static Reader fields(StructObjectInspector struct, Wanted wanted) {
    List<Reader> fields = new ArrayList<>();
    for (int slot : wanted.stored()) {
      StructField field = struct.getAllStructFieldRefs().get(wanted.positions().get(slot));
      Reader reader = reader(wanted.name(slot), field.getFieldObjectInspector(), wanted.type(slot));
      fields.add((object, into) ->
          reader.readNullable(struct.getStructFieldData(object, field), into.child(slot)));
    }
    return (object, into) -> {
      into.setChildren(wanted.size());
      fields.forEach(field -> field.read(object, into));
    };
  }

  private static void set(Object value, int scale, Value into) {
    switch (value) {
      case Boolean truth -> into.setNumber(truth ? 1 : 0);
      case Float _, Double _ -> into.setReal(((Number) value).doubleValue());
      case Number number -> into.setNumber(number.longValue());
      case HiveDecimal decimal ->
          into.setUnscaled(
              decimal.bigDecimalValue().setScale(scale, RoundingMode.UNNECESSARY).unscaledValue());
      case Date date -> into.setNumber(date.toEpochDay());
      case Timestamp time ->
          into.setTimestamp(
              time.toEpochSecond() * 1000 + time.getNanos() / 1_000_000,
              time.getNanos() % 1_000_000);
      case byte[] bytes -> into.setBytes(bytes);
      case HiveBaseChar text -> into.setText(text.getValue());
      default -> into.setText((String) value);
    }
  }
}
