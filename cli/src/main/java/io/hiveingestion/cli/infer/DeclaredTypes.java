package io.hiveingestion.cli.infer;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import io.hiveingestion.runtime.row.Names;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.flink.table.types.logical.DecimalType;

/** The column types for those that a change names. A field that is left out goes by its values. */
final class DeclaredTypes {
  private static final Pattern MYSQL =
      Pattern.compile("([a-z]+)(?:\\((\\d{1,2})(?:, ?(\\d{1,2}))?\\))?.*");

  private DeclaredTypes() {}

  static Map<String, String> ofConnect(JsonNode envelope) {
    Map<String, String> types = new HashMap<>();
    for (JsonNode part : envelope.path("fields")) {
      if (part.path("field").asText().matches("before|after")) {
        part.path("fields")
            .forEach(field ->
                connect(field).ifPresent(type -> types.put(field.path("field").asText(), type)));
      }
    }
    return types;
  }

  static Map<String, String> ofMysql(JsonNode columns) {
    Map<String, String> types = new HashMap<>();
    columns.forEachEntry((name, type) -> types.put(name, mysql(Names.lower(type.asText()))));
    return types;
  }

  private static Optional<String> connect(JsonNode field) {
    JsonNode parameters = field.path("parameters");
    String logical = field.path("name").asText().replaceFirst(".*\\.", "");
    return switch (logical) {
      case "Decimal" ->
          Optional.of(
              decimal(
                  parameters.path("connect.decimal.precision").asInt(DecimalType.MAX_PRECISION),
                  parameters.path("scale").asInt()));
      case "Date", "IsoDate" -> Optional.of("DATE");
      case "Timestamp", "MicroTimestamp", "NanoTimestamp", "IsoTimestamp", "ZonedTimestamp" ->
          Optional.of(SimpleTypes.TIMESTAMP);
      case "VariableScaleDecimal", "Time", "MicroTime", "NanoTime" ->
          Optional.of(SimpleTypes.STRING);
      default ->
          switch (field.path("type").asText()) {
            case "int8", "int16", "int32" -> Optional.of("INT");
            case "int64" -> Optional.of("BIGINT");
            case "float", "double" -> Optional.of("DOUBLE");
            case "boolean" -> Optional.of("BOOLEAN");
            case "bytes" -> Optional.of("BYTES");
            case "string" -> Optional.of(SimpleTypes.STRING);
            case "array" -> connect(field.path("items")).map("ARRAY<%s>"::formatted);
            default -> Optional.empty();
          };
    };
  }

  private static String mysql(String declared) {
    Matcher type = MYSQL.matcher(declared);
    if (!type.matches()) {
      return SimpleTypes.STRING;
    }
    return switch (type.group(1)) {
      case "tinyint", "smallint", "mediumint", "year" -> "INT";
      case "int", "integer" -> declared.contains("unsigned") ? "BIGINT" : "INT";
      case "bigint" -> declared.contains("unsigned") ? "DECIMAL(20,0)" : "BIGINT";
      case "float", "double", "real" -> "DOUBLE";
      case "decimal", "numeric" ->
          type.group(2) == null
              ? SimpleTypes.STRING
              : decimal(
                  Integer.parseInt(type.group(2)),
                  Integer.parseInt(requireNonNullElse(type.group(3), "0")));
      case "date" -> "DATE";
      case "datetime", "timestamp" -> SimpleTypes.TIMESTAMP;
      case "binary", "varbinary", "tinyblob", "blob", "mediumblob", "longblob" -> "BYTES";
      default -> SimpleTypes.STRING;
    };
  }

  private static String decimal(int precision, int scale) {
    return precision < 1 || precision > DecimalType.MAX_PRECISION || scale < 0 || scale > precision
        ? SimpleTypes.STRING
        : "DECIMAL(%d,%d)".formatted(precision, scale);
  }
}
