package io.hiveingestion.runtime.hive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.hiveingestion.crds.status.Failure;
import io.hiveingestion.runtime.IngestionException;
import io.hiveingestion.runtime.row.Names;
import java.io.InputStream;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.FieldSchema;

/**
 * The Hive types of Avro schemas. Hive's own AvroSerDe is not used, since it works only with an
 * Avro library that is long out of date.
 */
public final class AvroSchemas {
  public static final String LITERAL = "avro.schema.literal";
  public static final String URL = "avro.schema.url";

  private AvroSchemas() {}

  /** The schema that a table's property holds. */
  public static Optional<Schema> literal(FileLayout layout) {
    return property(layout, LITERAL).map(AvroSchemas::parse);
  }

  /** The schema that a table's property holds or points to. It outranks the table's columns. */
  public static Optional<Schema> declared(FileLayout layout, Configuration hadoop) {
    return literal(layout).or(() -> property(layout, URL).map(url -> read(new Path(url), hadoop)));
  }

  public static Optional<String> property(FileLayout layout, String name) {
    return Optional.ofNullable(layout.properties().get(name))
        .filter(value -> layout.kind() == FileLayout.Kind.AVRO && !value.equals("none"));
  }

  public static List<FieldSchema> columns(Schema record) {
    return record.getFields().stream()
        .map(field -> new FieldSchema(Names.lower(field.name()), spell(field.schema()), null))
        .toList();
  }

  /** What a union with null holds when it is not null. Any other schema is itself. */
  public static Schema withoutNull(Schema schema) {
    if (!schema.isUnion()) {
      return schema;
    }
    List<Schema> branches = schema.getTypes().stream().filter(type -> !type.isNullable()).toList();
    return branches.size() == 1 ? branches.getFirst() : schema;
  }

  /** Of a timestamp's count. */
  public static long unitsPerMilli(Schema timestamp) {
    String unit = timestamp.getProp("logicalType");
    return unit.endsWith("millis") ? 1 : unit.endsWith("micros") ? 1_000 : 1_000_000;
  }

  public static String spell(Schema schema) {
    return spell(schema, Set.of());
  }

  private static String spell(Schema nullable, Set<String> within) {
    Schema schema = withoutNull(nullable);
    String logical = requireNonNullElse(schema.getProp("logicalType"), "");
    return switch (schema.getType()) {
      case BOOLEAN, FLOAT, DOUBLE -> schema.getType().getName();
      case INT -> logical.equals("date") ? "date" : "int";
      case LONG -> logical.contains("timestamp-") ? "timestamp" : "bigint";
      case STRING, ENUM ->
          logical.matches("(var)?char")
              ? "%s(%s)".formatted(logical, schema.getObjectProp("maxLength"))
              : "string";
      case BYTES, FIXED ->
          schema.getLogicalType() instanceof LogicalTypes.Decimal decimal
              ? "decimal(%d,%d)".formatted(decimal.getPrecision(), decimal.getScale())
              : "binary";
      case ARRAY -> "array<" + spell(schema.getElementType(), within) + ">";
      case MAP -> "map<string," + spell(schema.getValueType(), within) + ">";
      case RECORD -> struct(schema, within);
      case UNION -> "uniontype";
      case NULL -> "void";
    };
  }

  private static String struct(Schema record, Set<String> outer) {
    Set<String> within = new HashSet<>(outer);
    if (!within.add(record.getFullName())) {
      return "recursive";
    }
    return record.getFields().stream()
        .map(field -> Names.lower(field.name()) + ":" + spell(field.schema(), within))
        .collect(Collectors.joining(",", "struct<", ">"));
  }

  private static Schema read(Path file, Configuration hadoop) {
    return parse(
        StorageCall.on(
            file,
            () -> {
              try (InputStream in = file.getFileSystem(hadoop).open(file)) {
                return new String(in.readAllBytes(), UTF_8);
              }
            }));
  }

  /** Hive takes a default that is not of its field's type, so such schemas are about. */
  private static Schema parse(String text) {
    try {
      Schema schema = new Schema.Parser().setValidateDefaults(false).parse(text);
      if (schema.getType() != Schema.Type.RECORD) {
        throw new AvroRuntimeException("it is not a record");
      }
      return schema;
    } catch (AvroRuntimeException e) {
      throw IngestionException.of(
              Failure.Reason.TABLE_MISMATCH,
              "The table's Avro schema is not valid (%s). Correct its %s or %s."
                  .formatted(IngestionException.deepestMessage(e), LITERAL, URL))
          .causedBy(e);
    }
  }
}
