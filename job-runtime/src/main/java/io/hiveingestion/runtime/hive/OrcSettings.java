package io.hiveingestion.runtime.hive;

import io.hiveingestion.runtime.IngestionException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.orc.MemoryManager;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.apache.orc.impl.PhysicalFsWriter;
import org.apache.orc.impl.WriterImpl;
import org.apache.orc.impl.writer.WriterEncryptionVariant;

/** How a table's ORC files are written: its {@code orc.*} properties, over our defaults. */
public final class OrcSettings {
  private static final long LARGEST_STRIPE = Runtime.getRuntime().maxMemory() / 12;
  private static final int SMALLEST_BUFFER = 4 << 10;
  private static final Map<String, String> DEFAULTS =
      Map.of(
          // ORC's own default is Zstandard, which Hive reads only from version 4 on.
          "orc.compress", "SNAPPY",
          // The size of the storage's blocks is not known here.
          "orc.block.padding", "false");

  private final Configuration properties = new Configuration(false);
  private final TypeDescription schema;

  public OrcSettings(Map<String, String> tableProperties, TypeDescription schema) {
    this.schema = schema;
    DEFAULTS.forEach(properties::set);
    tableProperties.forEach((key, value) -> {
      if (key.startsWith("orc.")) {
        properties.set(key, value);
      }
    });
  }

  public static TypeDescription schema(LogicalType type) {
    List<LogicalType> parts = type.getChildren();
    return switch (type.getTypeRoot()) {
      case ROW -> {
        TypeDescription struct = TypeDescription.createStruct();
        ((RowType) type)
            .getFields()
            .forEach(field -> struct.addField(field.getName(), schema(field.getType())));
        yield struct;
      }
      case ARRAY -> TypeDescription.createList(schema(parts.getFirst()));
      case MAP -> TypeDescription.createMap(schema(parts.get(0)), schema(parts.get(1)));
      default -> TypeDescription.fromString(HiveTypes.spellExactly(type));
    };
  }

  /** Tries each property on an empty file, so that a bad one is named before any row is read. */
  static List<String> objections(SinkTable table) {
    TypeDescription schema = schema(table.columns());
    return table.layout().properties().entrySet().stream()
        .filter(property -> property.getKey().startsWith("orc."))
        .flatMap(property ->
            whyNot(property.getKey(), property.getValue(), schema)
                .map(why ->
                    "Its property %s is '%s', which cannot be followed (%s). Change it in spec.sink.tableProperties, or unset it."
                        .formatted(property.getKey(), property.getValue(), why))
                .stream())
        .toList();
  }

  private static Optional<String> whyNot(String key, String value, TypeDescription schema) {
    if (key.equals("orc.encrypt") || key.equals("orc.mask")) {
      return Optional.of("columns are never encrypted");
    }
    try {
      new OrcSettings(Map.of(key, value), schema)
          .begin(OutputStream.nullOutputStream(), Long.MAX_VALUE)
          .close();
      return Optional.empty();
    } catch (IOException | RuntimeException e) {
      return Optional.of(IngestionException.deepestMessage(e));
    }
  }

  /** Times are stored as the wall clock shows them, and old dates as ISO 8601 counts them. */
  public OrcFile.WriterOptions options() {
    OrcFile.WriterOptions options = OrcFile.writerOptions(properties);
    return options
        .setSchema(schema)
        .stripeSize(Math.min(options.getStripeSize(), LARGEST_STRIPE))
        .useUTCTimestamp(true)
        .setProlepticGregorian(true)
        .memory(new Unmanaged());
  }

  /**
   * Closing the writer leaves the stream open.
   *
   * @param mostBytes how much the file will hold, since each of a column's streams takes a buffer
   */
  public Writer begin(OutputStream out, long mostBytes) throws IOException {
    OrcFile.WriterOptions options = options();
    options.bufferSize(
        (int) Math.min(options.getBufferSize(), Math.max(SMALLEST_BUFFER, mostBytes)));
    options.physicalWriter(
        new PhysicalFsWriter(
            new FSDataOutputStream(CloseShieldOutputStream.wrap(out), null),
            options,
            new WriterEncryptionVariant[0]));
    return new WriterImpl(null, new Path("stream"), options);
  }

  /** A thread writes one file at a time. ORC's own manager would keep hold of one that failed. */
  private static final class Unmanaged implements MemoryManager {
    @Override
    public void addWriter(Path path, long requested, Callback callback) {}

    @Override
    public void removeWriter(Path path) {}

    @Override
    @SuppressWarnings("deprecation")
    public void addedRow(int rows) {}
  }
}
