import io.trino.memory.context.AggregatedMemoryContext;
import io.trino.orc.FileOrcDataSource;
import io.trino.orc.OrcPredicate;
import io.trino.orc.OrcReader;
import io.trino.orc.OrcReaderOptions;
import io.trino.parquet.AbstractParquetDataSource;
import io.trino.parquet.Column;
import io.trino.parquet.ParquetDataSourceId;
import io.trino.parquet.ParquetReaderOptions;
import io.trino.parquet.ParquetTypeUtils;
import io.trino.parquet.predicate.PredicateUtils;
import io.trino.parquet.reader.MetadataReader;
import io.trino.parquet.reader.ParquetReader;
import io.trino.spi.connector.SourcePage;
import io.trino.spi.predicate.TupleDomain;
import io.trino.spi.type.ArrayType;
import io.trino.spi.type.BigintType;
import io.trino.spi.type.BooleanType;
import io.trino.spi.type.DateType;
import io.trino.spi.type.DecimalType;
import io.trino.spi.type.DoubleType;
import io.trino.spi.type.IntegerType;
import io.trino.spi.type.MapType;
import io.trino.spi.type.RealType;
import io.trino.spi.type.RowType;
import io.trino.spi.type.SmallintType;
import io.trino.spi.type.SqlDate;
import io.trino.spi.type.SqlDecimal;
import io.trino.spi.type.SqlTimestamp;
import io.trino.spi.type.SqlVarbinary;
import io.trino.spi.type.TimestampType;
import io.trino.spi.type.TinyintType;
import io.trino.spi.type.Type;
import io.trino.spi.type.TypeOperators;
import io.trino.spi.type.VarbinaryType;
import io.trino.spi.type.VarcharType;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.RandomAccessFile;
import java.time.LocalDate;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.joda.time.DateTimeZone;

/** Reads folders with Trino's own readers, set to UTC. It takes the arguments of HiveRows. */
class TrinoRows {
  private static final AggregatedMemoryContext MEMORY =
      AggregatedMemoryContext.newSimpleAggregatedMemoryContext();

  public static void main(String[] arguments) throws Exception {
    List<String> names = List.of(arguments[2].split(","));
    Deque<String> words = new ArrayDeque<>(List.of(arguments[3].split("[:,()<]|(?=>)|(?<=>)")));
    words.removeIf(String::isEmpty);
    List<Type> types = names.stream().map(name -> type(words)).toList();

    List<Object> rows = new ArrayList<>();
    for (String folder : List.of(arguments).subList(4, arguments.length)) {
      for (File file :
          new File(folder.replaceFirst("^file:", ""))
              .listFiles((parent, name) -> !name.matches("[._].*"))) {
        Callable<SourcePage> pages =
            arguments[1].endsWith("OrcSerde") ? orc(file, types) : parquet(file, names, types);
        for (SourcePage page = pages.call(); page != null; page = pages.call()) {
          for (int row = 0; row < page.getPositionCount(); row++) {
            List<Object> values = new ArrayList<>();
            for (int i = 0; i < types.size(); i++) {
              values.add(plain(types.get(i).getObjectValue(page.getBlock(i), row)));
            }
            rows.add(values);
          }
        }
      }
    }
    try (var out = new ObjectOutputStream(new FileOutputStream("rows"))) {
      out.writeObject(rows);
    }
  }

  private static Callable<SourcePage> orc(File file, List<Type> types) throws IOException {
    OrcReaderOptions options = new OrcReaderOptions();
    OrcReader reader =
        OrcReader.createOrcReader(new FileOrcDataSource(file, options), options).orElseThrow();
    return reader.createRecordReader(
            reader.getRootColumn().getNestedColumns(),
            types,
            false,
            OrcPredicate.TRUE,
            DateTimeZone.UTC,
            MEMORY,
            OrcReader.INITIAL_BATCH_SIZE,
            IllegalStateException::new)
        ::nextPage;
  }

  private static Callable<SourcePage> parquet(File file, List<String> names, List<Type> types)
      throws IOException {
    ParquetReaderOptions options = ParquetReaderOptions.defaultOptions();
    var source =
        new AbstractParquetDataSource(
            new ParquetDataSourceId(file.getName()), file.length(), options) {
          @Override
          protected void readInternal(long position, byte[] into, int offset, int length)
              throws IOException {
            try (RandomAccessFile in = new RandomAccessFile(file, "r")) {
              in.seek(position);
              in.readFully(into, offset, length);
            }
          }
        };
    var footer = MetadataReader.readFooter(source, Optional.empty());
    var schema = footer.getFileMetaData().getSchema();
    var descriptors = ParquetTypeUtils.getDescriptors(schema, schema);
    List<Column> columns = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      var stored =
          ParquetTypeUtils.lookupColumnByName(
              ParquetTypeUtils.getColumnIO(schema, schema), names.get(i));
      columns.add(
          new Column(
              names.get(i), ParquetTypeUtils.constructField(types.get(i), stored).orElseThrow()));
    }
    var groups =
        PredicateUtils.getFilteredRowGroups(
            0,
            file.length(),
            source,
            footer,
            List.of(TupleDomain.all()),
            List.of(
                PredicateUtils.buildPredicate(
                    schema, TupleDomain.all(), descriptors, DateTimeZone.UTC)),
            descriptors,
            DateTimeZone.UTC,
            100,
            options);
    return new ParquetReader(
            Optional.ofNullable(footer.getFileMetaData().getCreatedBy()),
            columns,
            false,
            groups,
            source,
            DateTimeZone.UTC,
            MEMORY,
            options,
            IllegalStateException::new,
            Optional.empty(),
            Optional.empty(),
            Optional.empty())
        ::nextPage;
  }

  /** Takes one of Hive's types from the words of several. */
  private static Type type(Deque<String> words) {
    return switch (words.remove()) {
      case "boolean" -> BooleanType.BOOLEAN;
      case "tinyint" -> TinyintType.TINYINT;
      case "smallint" -> SmallintType.SMALLINT;
      case "int" -> IntegerType.INTEGER;
      case "bigint" -> BigintType.BIGINT;
      case "float" -> RealType.REAL;
      case "double" -> DoubleType.DOUBLE;
      case "date" -> DateType.DATE;
      case "timestamp" -> TimestampType.TIMESTAMP_NANOS;
      case "string" -> VarcharType.VARCHAR;
      case "binary" -> VarbinaryType.VARBINARY;
      case "decimal" ->
          DecimalType.createDecimalType(
              Integer.parseInt(words.remove()), Integer.parseInt(words.remove()));
      case "array" -> closed(new ArrayType(type(words)), words);
      case "map" -> closed(new MapType(type(words), type(words), new TypeOperators()), words);
      default -> {
        List<RowType.Field> fields = new ArrayList<>();
        while (!words.element().equals(">")) {
          fields.add(RowType.field(words.remove(), type(words)));
        }
        yield closed(RowType.from(fields), words);
      }
    };
  }

  private static Type closed(Type type, Deque<String> words) {
    words.remove();
    return type;
  }

  private static Object plain(Object value) {
    if (value instanceof Map<?, ?> map) {
      Map<Object, Object> entries = new HashMap<>();
      map.forEach((key, item) -> entries.put(key, plain(item)));
      return entries;
    }
    if (value instanceof List<?> items) {
      return items.stream().map(TrinoRows::plain).toList();
    }
    if (value instanceof SqlTimestamp time) {
      return time.toLocalDateTime();
    }
    if (value instanceof SqlDate date) {
      return LocalDate.ofEpochDay(date.getDays());
    }
    if (value instanceof SqlDecimal decimal) {
      return decimal.toBigDecimal();
    }
    return value instanceof SqlVarbinary bytes ? bytes.getBytes() : value;
  }
}
