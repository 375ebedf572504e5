package io.hiveingestion.runtime.hive;

import io.hiveingestion.runtime.row.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.MapType;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/** What a table's file format keeps us from writing, each with its cure. */
final class FormatLimits {
  private static final Pattern AVRO_NAME = Pattern.compile("[\\p{L}_].*");

  private FormatLimits() {}

  /** How the table is stored, if we cannot write that. */
  static Optional<String> unwritable(FileLayout layout) {
    String input = layout.inputFormat();
    boolean writable =
        switch (layout.kind()) {
          case PARQUET, ORC, AVRO -> true;
          case TEXT, HIVE_JSON, OPENX_JSON ->
              input.equals(FileLayout.TEXT_INPUT)
                  && !layout.properties().containsKey("textinputformat.record.delimiter");
          case OTHER -> false;
        };
    return writable
        ? Optional.empty()
        : Optional.of(
            "stored with %s and %s, not as Parquet, ORC, Avro, or lines of text or JSON"
                .formatted(layout.serde(), input));
  }

  /** Of a table that has these columns. */
  static List<String> objections(FileLayout layout, List<String> columns, TableShape shape) {
    if (AvroSchemas.literal(layout).isEmpty()
        && AvroSchemas.property(layout, AvroSchemas.URL).isPresent()) {
      return List.of(
          "Its schema is in the file that avro.schema.url names. Copy it to the property avro.schema.literal.");
    }
    List<String> objections = new ArrayList<>();
    for (TableShape.Column column : shape.columns()) {
      (columns.contains(column.name()) ? Optional.<String>empty() : whyNotNew(layout))
          .or(() -> whyNotOfType(layout, column))
          .ifPresent(why ->
              objections.add("It cannot take the column %s: %s".formatted(column.name(), why)));
    }
    List<String> ours = shape.columns().stream().map(TableShape.Column::name).toList();
    AvroSchemas.literal(layout).map(Schema::getFields).orElse(List.of()).stream()
        .filter(field -> !field.schema().isNullable() && Names.indexOf(field.name(), ours) < 0)
        .forEach(field ->
            objections.add(
                "Its Avro schema allows no NULL in %s. Add that column to spec.select."
                    .formatted(field.name())));
    return List.copyOf(objections);
  }

  private static Optional<String> whyNotNew(FileLayout layout) {
    String why = null;
    if (AvroSchemas.literal(layout).isPresent()) {
      why = "its Avro schema lacks it. Add a field with a default to avro.schema.literal.";
    } else if (layout.isSet("serialization.last.column.takes.rest")) {
      why = "its last column takes the rest of each line. Leave the new one out of spec.select.";
    }
    return Optional.ofNullable(why);
  }

  private static Optional<String> whyNotOfType(FileLayout layout, TableShape.Column column) {
    List<LogicalType> parts = parts(column.type()).toList();
    String why =
        switch (layout.kind()) {
          case HIVE_JSON, OPENX_JSON ->
              parts.stream().anyMatch(type -> type.is(LogicalTypeFamily.BINARY_STRING))
                  ? "readers of JSON tables disagree on bytes. Make it a STRING in spec.select."
                  : null;
          case TEXT ->
              levels(column.type()) >= layout.delimiters().getSeparators().length
                  ? "it is nested more deeply than the table has delimiters. Set the table's hive.serialization.extend.additional.nesting.levels to true."
                  : null;
          case AVRO -> whyNotAvro(column.name(), parts);
          case PARQUET, ORC, OTHER -> null;
        };
    return Optional.ofNullable(why);
  }

  private static @Nullable String whyNotAvro(String name, List<LogicalType> parts) {
    List<String> names = new ArrayList<>(List.of(name));
    for (LogicalType part : parts) {
      if (part instanceof MapType map && !map.getKeyType().is(LogicalTypeFamily.CHARACTER_STRING)) {
        return "the keys of an Avro map are strings. Declare them as STRING.";
      }
      if (part instanceof RowType row) {
        names.addAll(row.getFieldNames());
      }
    }
    return names.stream().allMatch(AVRO_NAME.asMatchPredicate())
        ? null
        : "a name in Avro cannot start with a digit. Rename it.";
  }

  private static Stream<LogicalType> parts(LogicalType type) {
    return Stream.concat(Stream.of(type), type.getChildren().stream().flatMap(FormatLimits::parts));
  }

  /** How many delimiters the type takes in text. */
  private static int levels(LogicalType type) {
    int own = type instanceof MapType ? 2 : 1;
    return type.getChildren().stream().mapToInt(child -> own + levels(child)).max().orElse(0);
  }
}
