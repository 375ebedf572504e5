package io.hiveingestion.runtime.transform;

import io.hiveingestion.runtime.plan.Expression;
import io.hiveingestion.runtime.plan.OutputColumn;
import io.hiveingestion.runtime.plan.Plan;
import io.hiveingestion.runtime.row.Value;
import java.util.stream.Stream;
import org.apache.flink.table.data.GenericRowData;
import org.jspecify.annotations.Nullable;

/** Applies {@code where} and {@code select} to a source row. It is for one thread. */
final class Projection {
  @FunctionalInterface
  private interface Step {
    /** The value: one of the source's own, or {@code spare}, filled. */
    Value apply(Value source, Value spare);
  }

  private final Step[] columns;
  private final @Nullable Step where;
  private final Value condition = new Value();

  /** The source row as Flink's code reads it. Only the columns that it uses are converted. */
  private final GenericRowData flinkRow;

  private final int[] flinkInputs;
  private final FlinkValues.ToFlink[] converters;

  Projection(Plan plan) {
    flinkRow = new GenericRowData(plan.sourceColumns().size());
    flinkInputs =
        Stream.concat(
                Stream.ofNullable(plan.where()),
                plan.outputColumns().stream().map(OutputColumn::value))
            .flatMap(
                value ->
                    value instanceof Expression.Computed computed
                        ? computed.inputs().stream()
                        : Stream.empty())
            .distinct()
            .mapToInt(Integer::intValue)
            .toArray();
    converters =
        plan.sourceType().getChildren().stream()
            .map(FlinkValues::toFlink)
            .toArray(FlinkValues.ToFlink[]::new);
    columns =
        plan.outputColumns().stream()
            .map(column -> step(column.name(), column.value()))
            .toArray(Step[]::new);
    where = plan.where() == null ? null : step("where", plan.where());
  }

  /** Fills the output, unless {@code where} leaves the row out. */
  boolean apply(Value source, OutputRow output) {
    for (int input : flinkInputs) {
      flinkRow.setField(input, converters[input].convert(source.child(input)));
    }
    if (where != null) {
      Value wanted = where.apply(source, condition);
      if (wanted.isNull() || wanted.number() == 0) {
        return false;
      }
    }
    for (int i = 0; i < columns.length; i++) {
      output.columns.shareChild(i, columns[i].apply(source, output.computed.child(i)));
    }
    return true;
  }

  private Step step(String name, Expression expression) {
    if (expression instanceof Expression.Pick pick) {
      int column = pick.column();
      return (source, spare) -> source.child(column);
    }
    Evaluator evaluator = new Evaluator(name, (Expression.Computed) expression);
    return (source, spare) -> {
      evaluator.evaluate(flinkRow, spare);
      return spare;
    };
  }
}
