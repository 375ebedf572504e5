package io.hiveingestion.runtime.hive.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hiveingestion.crds.spec.TableName;
import io.hiveingestion.crds.status.Failure;
import io.hiveingestion.runtime.IngestionException;
import io.hiveingestion.runtime.decode.TextConverter;
import io.hiveingestion.runtime.hive.AvroSchemas;
import io.hiveingestion.runtime.hive.FileLayout;
import io.hiveingestion.runtime.hive.Metastore;
import io.hiveingestion.runtime.hive.PartitionValues;
import io.hiveingestion.runtime.hive.TableDefinition;
import io.hiveingestion.runtime.hive.Warehouse;
import io.hiveingestion.runtime.row.Rejection;
import io.hiveingestion.runtime.row.TypeParser;
import io.hiveingestion.runtime.row.Value;
import java.io.IOException;
import java.io.Serializable;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.flink.table.types.logical.RowType;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.utils.FileUtils;
import org.jspecify.annotations.Nullable;

/**
 * A table to read, in any format. Its columns are those that it had when it was loaded; its
 * partitions and files are looked up afresh. Threads may share it.
 */
public final class HiveTable implements Serializable {
  private final Warehouse warehouse;
  private final TableName name;
  private final RowType columns;
  private final List<String> partitionKeys;
  private final @Nullable Schema avroSchema;
  private transient @Nullable Configuration hadoop;

  private HiveTable(Warehouse warehouse, TableName name, Table table) {
    this.warehouse = warehouse;
    this.name = name;
    this.partitionKeys = TableDefinition.keys(table);
    FileLayout layout = FileLayout.of(table);
    try {
      this.avroSchema = AvroSchemas.declared(layout, hadoop()).orElse(null);
      List<FieldSchema> data =
          avroSchema != null
              ? AvroSchemas.columns(avroSchema)
              : layout.kind() == FileLayout.Kind.OTHER
                  ? SerdeParser.columns(layout, hadoop())
                  : layout.columns();
      this.columns =
          new RowType(
              Stream.concat(data.stream(), table.getPartitionKeys().stream())
                  .map(this::typed)
                  .toList());
    } catch (Misfit e) {
      throw unreadable(name, IngestionException.deepestMessage(e)).causedBy(e);
    }
  }

  public static HiveTable load(Warehouse warehouse, TableName name) {
    try (Metastore metastore = warehouse.metastore()) {
      return new HiveTable(warehouse, name, readable(metastore, name));
    }
  }

  /** The data columns, then the partition columns. */
  public RowType columns() {
    return columns;
  }

  public RowType columns(int[] chosen) {
    return new RowType(IntStream.of(chosen).mapToObj(columns.getFields()::get).toList());
  }

  public List<String> partitionKeys() {
    return partitionKeys;
  }

  /** A table without partitions is its own only one. */
  public List<PartitionValues> partitions() {
    if (partitionKeys.isEmpty()) {
      return List.of(new PartitionValues(List.of()));
    }
    try (Metastore metastore = warehouse.metastore()) {
      return metastore.partitionNames(name).stream().map(HiveTable::valuesOf).toList();
    }
  }

  /** Fills the partition columns of a row that has all the columns. */
  public void setPartitionValues(PartitionValues partition, Value row) {
    partitionColumns(partition, IntStream.range(0, columns.getFieldCount()).toArray()).accept(row);
  }

  /** A partition that was dropped, or whose folder is gone, has none. */
  public List<TableSplit> splits(List<PartitionValues> partitions) {
    return splits(partitions, new Splitter(hadoop(), true));
  }

  /**
   * For a reader that will not look again, and so must not take a missing folder for an empty one.
   */
  public List<TableSplit> requireSplits(List<PartitionValues> partitions) {
    return splits(partitions, new Splitter(hadoop(), false));
  }

  private List<TableSplit> splits(List<PartitionValues> partitions, Splitter splitter) {
    List<TableSplit> splits = new ArrayList<>();
    try (Metastore metastore = warehouse.metastore()) {
      Table table = readable(metastore, name);
      if (partitionKeys.isEmpty()) {
        partitions.forEach(whole -> splits.addAll(splitter.split(table, table.getSd(), whole)));
      } else {
        List<String> names = partitions.stream().map(values -> values.name(partitionKeys)).toList();
        for (Partition partition : metastore.partitions(name, names)) {
          splits.addAll(
              splitter.split(table, partition.getSd(), new PartitionValues(partition.getValues())));
        }
      }
    }
    splits.sort(Comparator.comparing(TableSplit::path).thenComparingLong(TableSplit::start));
    return splits;
  }

  /** Reads these of the {@link #columns}, each named once, in this order. */
  public RowCursor open(TableSplit split, int[] chosen) {
    int[] dataSlots =
        IntStream.range(0, chosen.length).filter(i -> chosen[i] < dataWidth()).toArray();
    Wanted wanted =
        Wanted.of(
            new RowType(
                IntStream.of(dataSlots).mapToObj(i -> columns.getFields().get(chosen[i])).toList()),
            columns.getFieldNames().subList(0, dataWidth()),
            split.layout().columnNames());
    return new SplitCursor(
        split,
        () -> rows(split, wanted),
        chosen.length,
        dataSlots,
        partitionColumns(split.partition(), chosen));
  }

  private FileRows rows(TableSplit split, Wanted wanted) throws IOException {
    FileLayout layout = split.layout();
    Configuration hadoop = hadoop();
    return switch (layout.kind()) {
      case PARQUET -> new ParquetRows(split, wanted, hadoop);
      case ORC -> new OrcRows(split, wanted, hadoop);
      case AVRO -> new AvroRows(split, wanted, avroSchema, hadoop);
      case TEXT -> new InputFormatRows(split, new DelimitedParser(layout, wanted), hadoop);
      case HIVE_JSON, OPENX_JSON ->
          new InputFormatRows(split, JsonLineParser.of(layout, wanted, hadoop), hadoop);
      case OTHER -> new InputFormatRows(split, new SerdeParser(layout, wanted, hadoop), hadoop);
    };
  }

  private Consumer<Value> partitionColumns(PartitionValues partition, int[] chosen) {
    Consumer<Value> all = row -> {};
    for (int i = 0; i < chosen.length; i++) {
      if (chosen[i] >= dataWidth()) {
        all = all.andThen(partitionColumn(partition, chosen[i], i));
      }
    }
    return all;
  }

  private Consumer<Value> partitionColumn(PartitionValues partition, int column, int slot) {
    String value = partition.values().get(column - dataWidth());
    if (value.equals(PartitionValues.NULL)) {
      return row -> row.child(slot).setNull();
    }
    byte[] text = value.getBytes(UTF_8);
    TextConverter converter = TextConverter.to(columns.getTypeAt(column), null, ZoneOffset.UTC);
    return row -> {
      try {
        converter.convert(text, 0, text.length, row.child(slot));
      } catch (Rejection rejection) {
        throw unreadable(
            name,
            "its partition %s has a value that is no %s. Rename or drop the partition."
                .formatted(partition.name(partitionKeys), columns.getTypeAt(column)));
      }
    };
  }

  private int dataWidth() {
    return columns.getFieldCount() - partitionKeys.size();
  }

  private synchronized Configuration hadoop() {
    if (hadoop == null) {
      hadoop = new Configuration(warehouse.hadoop());
      // The usual one looks for a checksum file beside each file, and trusts a stale one.
      hadoop.set("fs.file.impl", RawLocalFileSystem.class.getName());
      hadoop.setBoolean("fs.file.impl.disable.cache", true);
      // Hive 3.1 counts old dates as we do, and does not say so in its ORC files.
      hadoop.setIfUnset("orc.proleptic.gregorian.default", "true");
      hadoop.setInt("io.file.buffer.size", 1 << 16);
    }
    return hadoop;
  }

  private RowType.RowField typed(FieldSchema column) {
    try {
      return new RowType.RowField(column.getName(), TypeParser.parse(column.getType()));
    } catch (IllegalArgumentException e) {
      throw unreadable(
          name,
          "its column %s has the type %s, which is not supported. Copy the other columns to a table of their own."
              .formatted(column.getName(), column.getType()));
    }
  }

  private static PartitionValues valuesOf(String partitionName) {
    return new PartitionValues(
        Stream.of(partitionName.split("/", -1))
            .map(part -> FileUtils.unescapePathName(part.substring(part.indexOf('=') + 1)))
            .toList());
  }

  private static Table readable(Metastore metastore, TableName name) {
    Table table =
        metastore
            .table(name)
            .orElseThrow(
                () -> unreadable(name, "it does not exist. Check the name, or create it."));
    Optional<String> kind = TableDefinition.unreadableKind(table);
    if (kind.isPresent()) {
      throw unreadable(
          name, "it is %s. Name a plain table, or copy its rows to one.".formatted(kind.get()));
    }
    return table;
  }

  private static IngestionException unreadable(TableName name, String why) {
    return IngestionException.of(
        Failure.Reason.TABLE_MISMATCH, "The table %s cannot be read: %s".formatted(name, why));
  }
}
