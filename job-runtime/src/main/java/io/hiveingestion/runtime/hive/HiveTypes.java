package io.hiveingestion.runtime.hive;

import static java.util.stream.Collectors.joining;

import io.hiveingestion.runtime.row.Names;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.flink.table.types.logical.ArrayType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.MapType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;

/** How our types become Hive's, and which of Hive's can take them. */
public final class HiveTypes {
  private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}_]{1,128}");
  private static final List<LogicalTypeRoot> INTEGERS =
      List.of(
          LogicalTypeRoot.TINYINT,
          LogicalTypeRoot.SMALLINT,
          LogicalTypeRoot.INTEGER,
          LogicalTypeRoot.BIGINT);

  private HiveTypes() {}

  /** Throws IllegalArgumentException with the cause and the cure, as {@link #spell} does. */
  public static String checkedName(String name) {
    if (!isName(name)) {
      throw new IllegalArgumentException(
          "'%s' is not a name for Hive. Use up to 128 letters, digits and '_'; rename it with AS, or with a column's path."
              .formatted(name));
    }
    return Names.lower(name);
  }

  public static boolean isName(String name) {
    return NAME.matcher(name).matches();
  }

  /** The type of a new column. */
  public static String spell(LogicalType type) {
    return spell(type, text -> "string");
  }

  /** The type of a column that a table has, whose texts may have a length. */
  static String spellExactly(LogicalType type) {
    return spell(type, text -> Names.lower(text.asSummaryString()));
  }

  private static String spell(LogicalType type, Function<LogicalType, String> texts) {
    return switch (type.getTypeRoot()) {
      case CHAR, VARCHAR -> texts.apply(type);
      case BINARY, VARBINARY -> "binary";
      case BOOLEAN, TINYINT, SMALLINT, BIGINT, FLOAT, DOUBLE, DATE ->
          Names.lower(type.getTypeRoot().name());
      case INTEGER -> "int";
      case DECIMAL ->
          "decimal(%d,%d)"
              .formatted(LogicalTypeChecks.getPrecision(type), LogicalTypeChecks.getScale(type));
      case TIMESTAMP_WITHOUT_TIME_ZONE, TIMESTAMP_WITH_LOCAL_TIME_ZONE -> "timestamp";
      case ARRAY -> "array<" + spell(((ArrayType) type).getElementType(), texts) + ">";
      case MAP ->
          "map<"
              + spell(((MapType) type).getKeyType(), texts)
              + ","
              + spell(((MapType) type).getValueType(), texts)
              + ">";
      case ROW ->
          ((RowType) type)
              .getFields().stream()
                  .map(field -> checkedName(field.getName()) + ":" + spell(field.getType(), texts))
                  .collect(joining(",", "struct<", ">"));
      default ->
          throw new IllegalArgumentException(
              "Hive has no type like %s. In spec.select, write CAST(... AS STRING)."
                  .formatted(type));
    };
  }

  /** Whether a column of a table's type holds every value of ours unchanged. */
  public static boolean fits(LogicalType ours, LogicalType table) {
    if (ours instanceof RowType row && table instanceof RowType wider) {
      return row.getFields().stream()
          .allMatch(field -> {
            int index = Names.indexOf(field.getName(), wider.getFieldNames());
            return index >= 0 && fits(field.getType(), wider.getTypeAt(index));
          });
    }
    return switch (table.getTypeRoot()) {
      case CHAR, VARCHAR ->
          ours.is(LogicalTypeFamily.CHARACTER_STRING)
              && LogicalTypeChecks.getLength(ours) <= LogicalTypeChecks.getLength(table);
      case TINYINT, SMALLINT, INTEGER, BIGINT ->
          INTEGERS
              .subList(0, INTEGERS.indexOf(table.getTypeRoot()) + 1)
              .contains(ours.getTypeRoot());
      case DOUBLE -> ours.is(LogicalTypeFamily.APPROXIMATE_NUMERIC);
      case DECIMAL ->
          ours.is(LogicalTypeFamily.EXACT_NUMERIC)
              && LogicalTypeChecks.getScale(ours) <= LogicalTypeChecks.getScale(table)
              && wholeDigits(ours) <= wholeDigits(table);
      case ARRAY, MAP ->
          ours.is(table.getTypeRoot())
              && IntStream.range(0, table.getChildren().size())
                  .allMatch(i -> fits(ours.getChildren().get(i), table.getChildren().get(i)));
      default -> spell(ours).equals(spell(table));
    };
  }

  private static int wholeDigits(LogicalType number) {
    return LogicalTypeChecks.getPrecision(number) - LogicalTypeChecks.getScale(number);
  }
}
