package io.hiveingestion.runtime.hive;

import io.hiveingestion.crds.check.Problems;
import io.hiveingestion.crds.spec.SinkSpec;
import io.hiveingestion.crds.spec.TableName;
import io.hiveingestion.crds.status.Failure;
import io.hiveingestion.runtime.IngestionException;
import io.hiveingestion.runtime.row.TypeParser;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.VarCharType;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.SerDeInfo;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;

/** Compares a {@link TableShape} with a table's definition in the metastore. It changes neither. */
public final class TableDefinition {
  private static final String PARQUET = "org.apache.hadoop.hive.ql.io.parquet.";
  private static final String ORC = "org.apache.hadoop.hive.ql.io.orc.";
  private static final String SPARK_FORMAT = "spark.sql.sources.provider";

  private TableDefinition() {}

  /**
   * The table as the metastore has it, or else as it would be created: external, so that Hive never
   * makes it transactional.
   */
  public static Table findOrDraft(TableShape shape, Metastore metastore) {
    return metastore
        .table(shape.name())
        .orElseGet(() -> {
          TableName name = shape.name();
          StorageDescriptor files = storedAs(shape.format());
          files.setCols(shape.columns().stream().map(TableShape.Column::toHive).toList());
          files.setLocation(
              shape.location() != null
                  ? shape.location()
                  : metastore.databaseFolder(name.database()) + "/" + name.table());
          Map<String, String> properties = new HashMap<>(shape.properties());
          properties.put("EXTERNAL", "TRUE");
          return new Table(
              name.table(),
              name.database(),
              HadoopUser.name(),
              0,
              0,
              0,
              files,
              shape.keys().stream().map(key -> key.column().toHive()).toList(),
              properties,
              null,
              null,
              "EXTERNAL_TABLE");
        });
  }

  private static StorageDescriptor storedAs(SinkSpec.Format format) {
    return switch (format) {
      case PARQUET -> storedWith(PARQUET + "MapredParquet", PARQUET + "serde.ParquetHiveSerDe");
      case ORC -> storedWith(ORC + "Orc", ORC + "OrcSerde");
    };
  }

  private static StorageDescriptor storedWith(String formats, String serde) {
    StorageDescriptor files = new StorageDescriptor();
    files.setInputFormat(formats + "InputFormat");
    files.setOutputFormat(formats + "OutputFormat");
    files.setSerdeInfo(new SerDeInfo(null, serde, Map.of("serialization.format", "1")));
    files.setNumBuckets(-1);
    return files;
  }

  /**
   * A copy with the shape's new columns last, and its wider types, comments and properties. Throws
   * if the table cannot take the rows.
   */
  public static Table extend(Table table, TableShape shape) {
    refuseIfAny(shape, objections(table, shape));
    Table extended = table.deepCopy();
    for (TableShape.Column column : shape.columns()) {
      if (field(columns(table), column.name()).isEmpty()) {
        extended.getSd().addToCols(column.toHive());
      } else {
        field(extended.getSd().getCols(), column.name())
            .ifPresent(field -> update(field, column, table));
      }
    }
    shape.properties().forEach(extended::putToParameters);
    if (FileLayout.of(extended).kind() == FileLayout.Kind.ORC) {
      refuseIfAny(shape, OrcSettings.objections(toSink(extended)));
    }
    return extended;
  }

  private static void refuseIfAny(TableShape shape, List<String> objections) {
    if (!objections.isEmpty()) {
      throw IngestionException.of(
          Failure.Reason.TABLE_MISMATCH,
          "The table %s cannot take these rows. %s"
              .formatted(shape.name(), String.join(" ", objections)));
    }
  }

  /**
   * A copy in which the columns that cannot be widened have the shape's types, for an empty table.
   */
  public static Table retype(Table table, TableShape shape) {
    Table retyped = table.deepCopy();
    for (TableShape.Column column :
        isAvro(table) ? List.<TableShape.Column>of() : conflicts(table, shape)) {
      field(retyped.getSd().getCols(), column.name())
          .ifPresent(field -> field.setType(HiveTypes.spell(column.type())));
    }
    return retyped;
  }

  private static void update(FieldSchema field, TableShape.Column column, Table table) {
    if (column.comment() != null) {
      field.setComment(column.comment());
    }
    typeOf(field)
        .filter(type -> !isAvro(table) && !HiveTypes.fits(column.type(), type))
        .flatMap(type -> Widening.of(type, column.type()))
        .ifPresent(wider -> field.setType(HiveTypes.spellExactly(wider)));
  }

  /** The shape's columns that the table has in a type that neither holds them nor can grow to. */
  private static List<TableShape.Column> conflicts(Table table, TableShape shape) {
    List<FieldSchema> fields = columns(table);
    return shape.columns().stream()
        .filter(column ->
            field(fields, column.name())
                .flatMap(TableDefinition::typeOf)
                .filter(type ->
                    isAvro(table)
                        ? !HiveTypes.fits(column.type(), type)
                        : Widening.of(type, column.type()).isEmpty())
                .isPresent())
        .toList();
  }

  private static boolean isAvro(Table table) {
    return FileLayout.of(table).kind() == FileLayout.Kind.AVRO;
  }

  public static SinkTable toSink(Table table) {
    List<RowType.RowField> columns = new ArrayList<>();
    for (FieldSchema field : columns(table)) {
      columns.add(new RowType.RowField(field.getName(), typeOf(field).orElseThrow()));
    }
    return new SinkTable(
        new TableName(table.getDbName(), table.getTableName()),
        table.getSd().getLocation(),
        new RowType(columns),
        FileLayout.of(table));
  }

  public static List<String> keys(Table table) {
    return table.getPartitionKeys().stream().map(FieldSchema::getName).toList();
  }

  private static List<FieldSchema> columns(Table table) {
    return AvroSchemas.literal(FileLayout.of(table))
        .map(AvroSchemas::columns)
        .orElse(table.getSd().getCols());
  }

  private static List<String> objections(Table table, TableShape shape) {
    Optional<String> kind = unreadableKind(table).or(() -> unwritableKind(table));
    if (kind.isPresent()) {
      return List.of("It is %s. Name another table in spec.sink.table.".formatted(kind.get()));
    }
    List<String> objections =
        new ArrayList<>(
            FormatLimits.objections(
                FileLayout.of(table),
                columns(table).stream().map(FieldSchema::getName).toList(),
                shape));
    List<String> keys = shape.keys().stream().map(key -> key.column().name()).toList();
    if (!keys(table).equals(keys)) {
      objections.add(
          "It is partitioned by %s, and spec.sink.partitionBy has %s. Make the spec agree, or name a new table."
              .formatted(keys(table), keys));
    } else {
      for (int i = 0; i < keys.size(); i++) {
        FieldSchema field = table.getPartitionKeys().get(i);
        if (!keyFits(shape.keys().get(i), typeOf(field))) {
          objections.add(
              "Its partition column %s is %s, which cannot hold the spec's values. Change spec.sink.partitionBy."
                  .formatted(field.getName(), field.getType()));
        }
      }
    }
    for (FieldSchema field : columns(table)) {
      if (typeOf(field).isEmpty()) {
        objections.add(
            "Its column %s has the type %s, which is not supported."
                .formatted(field.getName(), field.getType()));
      }
    }
    for (TableShape.Column column : conflicts(table, shape)) {
      objections.add(
          "Its column %s is %s, and cannot become %s %s. Keep the type, widen it, or give the column another name, with the old one as its path."
              .formatted(
                  column.name(),
                  field(columns(table), column.name()).orElseThrow().getType(),
                  HiveTypes.spell(column.type()),
                  isAvro(table)
                      ? "in a table of Avro"
                      : "without loss to its rows or their readers"));
    }
    return List.copyOf(objections);
  }

  /** What the table is, if its rows are not simply those of the files in its folders. */
  public static Optional<String> unreadableKind(Table table) {
    Map<String, String> properties = table.getParameters();
    String kind = null;
    if (table.getTableType().contains("VIEW")) {
      kind = "a view";
    } else if (Boolean.parseBoolean(properties.get("transactional"))) {
      kind = "transactional";
    } else if (Stream.of("storage_handler", "table_type").anyMatch(properties::containsKey)
        || !properties.getOrDefault(SPARK_FORMAT, "orc").matches("(?i)parquet|orc|hive")) {
      kind = "kept by another engine, such as Iceberg or Spark";
    }
    return Optional.ofNullable(kind);
  }

  private static Optional<String> unwritableKind(Table table) {
    String kind = null;
    if (table.getParameters().containsKey(SPARK_FORMAT)) {
      kind = "kept by another engine, such as Iceberg or Spark";
    } else if (table.getSd().getNumBuckets() > 0) {
      kind = "bucketed";
    }
    return Optional.ofNullable(kind).or(() -> FormatLimits.unwritable(FileLayout.of(table)));
  }

  private static boolean keyFits(TableShape.Key key, Optional<LogicalType> theirs) {
    String format = key.timeFormat();
    return theirs
        .filter(type ->
            type.equals(VarCharType.STRING_TYPE)
                || (format == null
                    ? HiveTypes.fits(key.column().type(), type)
                    : type.is(LogicalTypeRoot.DATE)
                        ? format.equals("yyyy-MM-dd")
                        : type.is(LogicalTypeFamily.INTEGER_NUMERIC)
                            ? format.matches("\\w+")
                                && format.length() <= LogicalTypeChecks.getPrecision(type)
                            : type.is(LogicalTypeFamily.CHARACTER_STRING)
                                && format.length() <= LogicalTypeChecks.getLength(type)))
        .isPresent();
  }

  private static Optional<LogicalType> typeOf(FieldSchema field) {
    return new Problems().attempt(field.getName(), () -> TypeParser.parse(field.getType()));
  }

  private static Optional<FieldSchema> field(List<FieldSchema> fields, String name) {
    return fields.stream().filter(field -> field.getName().equals(name)).findAny();
  }
}
