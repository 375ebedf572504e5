import java.io.FileOutputStream;
import java.io.ObjectOutputStream;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.hadoop.hive.common.type.Date;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.MapObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.InputFormat;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;

/**
 * Reads folders as a task of Hive's does. Arguments: input format, SerDe, names, types, folders.
 */
class HiveRows {
  @SuppressWarnings("unchecked")
  public static void main(String[] arguments) throws Exception {
    Properties table = new Properties();
    table.put("columns", arguments[2]);
    table.put("columns.types", arguments[3]);
    JobConf job = new JobConf();
    table.forEach((key, value) -> job.set((String) key, (String) value));
    FileInputFormat.setInputPaths(
        job, String.join(",", List.of(arguments).subList(4, arguments.length)));
    var format =
        (InputFormat<Object, Writable>) Class.forName(arguments[0]).getConstructor().newInstance();
    var serde = (AbstractSerDe) Class.forName(arguments[1]).getConstructor().newInstance();
    serde.initialize(job, table, null);

    List<Object> rows = new ArrayList<>();
    for (InputSplit split : format.getSplits(job, 1)) {
      try (RecordReader<Object, Writable> file =
          format.getRecordReader(split, job, Reporter.NULL)) {
        for (Writable row = file.createValue(); file.next(file.createKey(), row); ) {
          rows.add(plain(serde.deserialize(row), serde.getObjectInspector()));
        }
      }
    }
    try (var out = new ObjectOutputStream(new FileOutputStream("rows"))) {
      out.writeObject(rows);
    }
    System.exit(0);
  }

  private static Object plain(Object value, ObjectInspector type) {
    if (value == null) {
      return null;
    }
    if (type instanceof StructObjectInspector struct) {
      return struct.getAllStructFieldRefs().stream()
          .map(field ->
              plain(struct.getStructFieldData(value, field), field.getFieldObjectInspector()))
          .toList();
    }
    if (type instanceof ListObjectInspector list) {
      return list.getList(value).stream()
          .map(item -> plain(item, list.getListElementObjectInspector()))
          .toList();
    }
    if (type instanceof MapObjectInspector map) {
      Map<Object, Object> entries = new HashMap<>();
      map.getMap(value)
          .forEach((key, item) ->
              entries.put(
                  plain(key, map.getMapKeyObjectInspector()),
                  plain(item, map.getMapValueObjectInspector())));
      return entries;
    }
    Object simple = ((PrimitiveObjectInspector) type).getPrimitiveJavaObject(value);
    if (simple instanceof Timestamp time) {
      return LocalDateTime.ofEpochSecond(time.toEpochSecond(), time.getNanos(), ZoneOffset.UTC);
    }
    if (simple instanceof Date date) {
      return LocalDate.ofEpochDay(date.toEpochDay());
    }
    return simple instanceof HiveDecimal decimal ? decimal.bigDecimalValue() : simple;
  }
}
