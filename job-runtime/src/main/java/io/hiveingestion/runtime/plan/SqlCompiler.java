package io.hiveingestion.runtime.plan;

import static java.util.Objects.requireNonNullElse;

import io.hiveingestion.crds.check.Problems;
import io.hiveingestion.runtime.IngestionException;
import io.hiveingestion.runtime.hive.FlinkSettings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.calcite.config.Lex;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.parser.SqlParseException;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.sql.parser.impl.FlinkSqlParserImpl;
import org.apache.flink.sql.parser.validate.FlinkSqlConformance;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.api.TableDescriptor;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.api.config.TableConfigOptions;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.table.planner.calcite.FlinkTypeFactory;
import org.apache.flink.table.planner.functions.bridging.BridgingSqlFunction;
import org.apache.flink.table.planner.operations.PlannerQueryOperation;
import org.apache.flink.table.runtime.generated.GeneratedFunction;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.utils.TypeConversions;
import org.apache.flink.util.SerializedValue;

/** Has Flink's planner parse, type-check and generate the code for one expression at a time. */
final class SqlCompiler {
  private static final String TABLE = "`the record`";
  private static final Pattern UNKNOWN_COLUMN =
      Pattern.compile("(?:(?:Column|Table) '(.*?)' not found|Unknown field '(.*?)').*");

  static final class UnknownColumn extends IllegalArgumentException {
    UnknownColumn(String message) {
      super(message);
    }
  }

  private final ClassLoader loader;
  private final TableEnvironment tables;

  SqlCompiler(Functions functions, ZoneId zone) {
    loader = functions.classLoader();
    tables =
        TableEnvironment.create(
            EnvironmentSettings.newInstance().inStreamingMode().withClassLoader(loader).build());
    functions.registerIn(tables);
    // Longer code is split, which turns its variables into fields. This much is still compiled.
    tables.getConfig().set(TableConfigOptions.MAX_LENGTH_GENERATED_CODE, 16_000);
    tables.getConfig().setLocalTimeZone(FlinkSettings.zone(zone));
  }

  /** Throws IllegalArgumentException with the cause and the cure. */
  Expression compile(String text, List<ScopeColumn> columns) {
    SqlInput input = new SqlInput(columns);
    try {
      return generate(parse(text, input), input);
    } catch (RuntimeException | AssertionError | LinkageError e) {
      throw explain(e, input.flat().getFieldNames());
    }
  }

  /** All that can be found wrong with an expression whose columns are not known. */
  static Optional<String> syntaxError(String text) {
    try {
      SqlParser.create(
              query(text),
              SqlParser.config()
                  .withParserFactory(FlinkSqlParserImpl.FACTORY)
                  .withConformance(FlinkSqlConformance.DEFAULT)
                  .withLex(Lex.JAVA)
                  .withIdentifierMaxLength(256))
          .parseQuery();
      return Optional.empty();
    } catch (SqlParseException e) {
      return Optional.ofNullable(explain(e, List.of()).getMessage());
    }
  }

  /** With a constant beside the value, since Flink drops a projection that equals its input. */
  private static String query(String text) {
    return "SELECT (\n" + text + "\n), TRUE FROM " + TABLE;
  }

  /** The deterministic ones of the terms that a sound condition joins with AND. */
  List<Expression> terms(String condition, List<ScopeColumn> columns) {
    SqlInput input = new SqlInput(columns);
    return RelOptUtil.conjunctions(parse(condition, input)).stream()
        .filter(RexUtil::isDeterministic)
        .map(term -> generate(term, input))
        .toList();
  }

  private RexNode parse(String text, SqlInput input) {
    tables.dropTemporaryTable(TABLE);
    // The planner wants a connector. This table is never read.
    tables.createTemporaryTable(
        TABLE,
        TableDescriptor.forConnector("datagen")
            .schema(
                Schema.newBuilder()
                    .fromRowDataType(TypeConversions.fromLogicalToDataType(input.asSeenBySql()))
                    .build())
            .build());
    RelNode tree =
        ((PlannerQueryOperation) tables.sqlQuery(query(text)).getQueryOperation()).getCalciteTree();
    if (tree instanceof Project project
        && project.getInput() instanceof TableScan
        && project.getProjects().size() == 2) {
      RexNode node = project.getProjects().getFirst();
      if (!RexOver.containsOver(node) && RexUtil.SubQueryFinder.find(node) == null) {
        return input.apply(node);
      }
    }
    throw new IllegalArgumentException(
        "It must be one value of one record, with no aggregate, window or query");
  }

  private Expression generate(RexNode value, SqlInput input) {
    LogicalType type = FlinkTypeFactory.toLogicalType(value.getType()).copy(true);
    GeneratedFunction<MapFunction<RowData, Object>> code =
        ExpressionCode.generate(value, input.flat(), tables.getConfig(), loader);
    code.compile(loader);
    try {
      return new Expression.Computed(
          new SerializedValue<>(code),
          Set.copyOf(RelOptUtil.InputFinder.bits(value).asList()),
          readByFlink(value),
          type);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Set<Integer> readByFlink(RexNode value) {
    if (!(value instanceof RexCall call)) {
      return Set.copyOf(RelOptUtil.InputFinder.bits(value).asList());
    }
    boolean users =
        call.getOperator() instanceof BridgingSqlFunction function
            && function.getDefinition() instanceof ScalarFunction;
    return call.getOperands().stream()
        .filter(operand -> !(users && operand instanceof RexInputRef))
        .flatMap(operand -> readByFlink(operand).stream())
        .collect(Collectors.toUnmodifiableSet());
  }

  private static IllegalArgumentException explain(Throwable error, List<String> names) {
    String cause =
        IngestionException.deepestMessage(error)
            .replaceAll("Encountered \"\\)\" at line \\d+, column 1\\b", "It ends too soon")
            .replaceAll(" at line \\d+, column (\\d+)", " at character $1")
            .replaceFirst("\\.?( Supported.*)?\\s*$", "");
    if (cause.equalsIgnoreCase(
        "No match found for function signature " + ScheduledTime.NAME + "()")) {
      return new IllegalArgumentException(
          "scheduled_time() is for a batch, and a stream has no schedule. Use a column's time, or LOCALTIMESTAMP.");
    }
    Matcher unknown = UNKNOWN_COLUMN.matcher(cause);
    if (unknown.matches()) {
      String name = requireNonNullElse(unknown.group(1), unknown.group(2));
      return new UnknownColumn(
          "'%s' is not a source column. %s".formatted(name, Problems.suggest(name, names)));
    }
    return new IllegalArgumentException(
        "%s. Write a Flink SQL expression, with 'single quotes' around text and `backticks` around a name that is a keyword."
            .formatted(cause),
        error);
  }
}
