package io.hiveingestion.runtime.decode.avro;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import io.hiveingestion.crds.spec.ColumnSpec;
import io.hiveingestion.runtime.IngestionException;
import io.hiveingestion.runtime.hive.HiveTypes;
import io.hiveingestion.runtime.row.Names;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.avro.LogicalTypes;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;
import org.apache.flink.table.types.logical.DecimalType;

/** The columns that hold every value of an Avro schema. */
public final class AvroColumns {
  private static final int LONGEST_COMMENT = 256;
  private static final int DEEPEST = 20;

  private AvroColumns() {}

  /** Throws IllegalArgumentException with the cause and the cure. */
  public static Schema parse(String text) {
    return parse(parser(), text);
  }

  /** As lenient as a registry, which holds schemas that older libraries let through. */
  static Schema.Parser parser() {
    return new Schema.Parser(NameValidator.NO_VALIDATION).setValidateDefaults(false);
  }

  static Schema parse(Schema.Parser parser, String text) {
    try {
      return parser.parse(text);
    } catch (RuntimeException e) {
      // For a name that is not defined, the library throws a NullPointerException.
      throw new IllegalArgumentException(
          "is not an Avro schema (%s). Give its JSON, as in an .avsc file."
              .formatted(IngestionException.deepestMessage(e)),
          e);
    }
  }

  /** Of a record, or of all the records in a union or an array. The first of a name counts. */
  public static List<ColumnSpec> of(Schema schema) {
    Map<String, ColumnSpec> columns = new LinkedHashMap<>();
    records(schema)
        .forEach(record ->
            record
                .getFields()
                .forEach(field ->
                    columns.putIfAbsent(
                        field.name(), column(field, Set.of(record.getFullName())))));
    return List.copyOf(columns.values());
  }

  private static Stream<Schema> records(Schema schema) {
    return switch (schema.getType()) {
      case RECORD -> Stream.of(schema);
      case UNION -> schema.getTypes().stream().flatMap(AvroColumns::records);
      case ARRAY -> records(schema.getElementType());
      default -> Stream.empty();
    };
  }

  private static ColumnSpec column(Schema.Field field, Set<String> within) {
    String comment =
        field.doc() == null ? null : Ascii.truncate(field.doc().strip(), LONGEST_COMMENT, "...");
    return new ColumnSpec(
        field.name(), type(field.schema(), within), comment, false, null, null, null, null);
  }

  /** What has no type of its own is a STRING, which takes anything. */
  private static String type(Schema schema, Set<String> within) {
    return switch (schema.getType()) {
      case NULL -> "STRING";
      case UNION -> union(schema, within);
      case ARRAY -> "ARRAY<" + type(schema.getElementType(), within) + ">";
      case MAP -> "MAP<STRING, " + type(schema.getValueType(), within) + ">";
      case RECORD -> row(schema, within);
      default -> simple(Meaning.of(schema));
    };
  }

  private static String union(Schema union, Set<String> within) {
    Set<String> types =
        union.getTypes().stream()
            .filter(branch -> !branch.isNullable())
            .map(branch -> type(branch, within))
            .collect(Collectors.toSet());
    if (types.size() == 1) {
      return types.iterator().next();
    }
    if (types.equals(Set.of("INT", "BIGINT"))) {
      return "BIGINT";
    }
    return !types.isEmpty() && Set.of("INT", "FLOAT", "DOUBLE").containsAll(types)
        ? "DOUBLE"
        : "STRING";
  }

  private static String row(Schema record, Set<String> outer) {
    Set<String> within = new HashSet<>(outer);
    List<Schema.Field> fields = record.getFields();
    boolean namesFit =
        fields.stream()
                .map(Schema.Field::name)
                .filter(HiveTypes::isName)
                .map(Names::lower)
                .distinct()
                .count()
            == fields.size();
    if (!within.add(record.getFullName())
        || within.size() > DEEPEST
        || fields.isEmpty()
        || !namesFit) {
      return "STRING";
    }
    return fields.stream()
        .map(field -> field.name() + " " + type(field.schema(), within))
        .collect(joining(", ", "ROW<", ">"));
  }

  private static String simple(Meaning meaning) {
    return switch (meaning.kind()) {
      case DECIMAL -> {
        int precision = ((LogicalTypes.Decimal) meaning.schema().getLogicalType()).getPrecision();
        yield precision > DecimalType.MAX_PRECISION
            ? "STRING"
            : "DECIMAL(%d,%d)".formatted(precision, meaning.digits());
      }
      case DATE -> "DATE";
      case INSTANT -> "TIMESTAMP_LTZ(" + meaning.digits() + ")";
      case WALL_TIME -> "TIMESTAMP(" + meaning.digits() + ")";
      case TIME, UUID -> "STRING";
      case PLAIN ->
          switch (meaning.schema().getType()) {
            case BOOLEAN, INT, FLOAT, DOUBLE -> meaning.schema().getType().name();
            case LONG -> "BIGINT";
            case BYTES, FIXED -> "BYTES";
            default -> "STRING";
          };
    };
  }
}
