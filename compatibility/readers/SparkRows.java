import java.io.FileOutputStream;
import java.io.ObjectOutputStream;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import scala.jdk.javaapi.CollectionConverters;

/** Queries a table with Spark SQL. Arguments: the metastore's URI, and the table. */
class SparkRows {
  public static void main(String[] arguments) throws Exception {
    SparkSession spark =
        SparkSession.builder()
            .master("local[1]")
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.driver.bindAddress", "127.0.0.1")
            .config("spark.ui.enabled", "false")
            .config("spark.sql.datetime.java8API.enabled", "true")
            .config("spark.sql.parquet.datetimeRebaseModeInRead", "CORRECTED")
            .config("spark.sql.parquet.int96RebaseModeInRead", "CORRECTED")
            .config("hive.metastore.uris", arguments[0])
            .enableHiveSupport()
            .getOrCreate();
    List<Object> rows =
        spark.sql("SELECT * FROM " + arguments[1]).collectAsList().stream()
            .map(SparkRows::plain)
            .toList();
    try (var out = new ObjectOutputStream(new FileOutputStream("rows"))) {
      out.writeObject(rows);
    }
    System.exit(0);
  }

  private static Object plain(Object value) {
    if (value instanceof Row row) {
      return IntStream.range(0, row.size()).mapToObj(i -> plain(row.get(i))).toList();
    }
    if (value instanceof scala.collection.Map<?, ?> map) {
      Map<Object, Object> entries = new HashMap<>();
      CollectionConverters.asJava(map).forEach((key, item) -> entries.put(key, plain(item)));
      return entries;
    }
    if (value instanceof scala.collection.Seq<?> items) {
      return CollectionConverters.asJava(items).stream().map(SparkRows::plain).toList();
    }
    return value instanceof Instant time ? LocalDateTime.ofInstant(time, ZoneOffset.UTC) : value;
  }
}
