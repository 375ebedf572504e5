package io.hiveingestion.runtime.transform;

import io.hiveingestion.runtime.plan.Expression;
import io.hiveingestion.runtime.plan.Plan;
import io.hiveingestion.runtime.row.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;

/** Works out a group of expressions over one row. It is for one thread. */
final class Calculator implements AutoCloseable {
  @FunctionalInterface
  interface Step {
    /** The value for the row that was last loaded: one of the row's own, or {@code spare}. */
    Value apply(Value row, Value spare);
  }

  private final RowType type;
  private final ClassLoader loader;
  private final List<Evaluator> evaluators = new ArrayList<>();
  private final Set<Integer> readByFlink = new HashSet<>();

  /** The row as Flink's code reads it. Only the columns that it uses are converted. */
  private GenericRowData flinkRow;

  private int loads;

  private final FlinkValues.ToFlink[] converters;
  private int[] inputs = {};

  Calculator(Plan plan) {
    loader = plan.functions().classLoader();
    type = plan.joinedType();
    converters = new FlinkValues.ToFlink[type.getFieldCount()];
    flinkRow = new GenericRowData(converters.length);
  }

  static boolean isTrue(Value condition) {
    return !condition.isNull() && condition.number() != 0;
  }

  /** The name is the place that a dead letter gives. */
  Step add(String name, Expression expression) {
    if (expression instanceof Expression.Pick pick) {
      int column = pick.column();
      return (row, spare) -> row.child(column);
    }
    Expression.Computed computed = (Expression.Computed) expression;
    Evaluator evaluator = new Evaluator(name, computed, loader);
    evaluators.add(evaluator);
    readByFlink.addAll(computed.readByFlink());
    for (int input : computed.inputs()) {
      LogicalType column = type.getTypeAt(input);
      converters[input] =
          readByFlink.contains(input)
              ? FlinkValues.toFlink(column)
              : FlinkValues.toArgument(column);
    }
    inputs =
        IntStream.concat(
                IntStream.of(inputs), expression.inputs().stream().mapToInt(Integer::intValue))
            .distinct()
            .toArray();
    return (row, spare) -> {
      evaluator.evaluate(flinkRow, spare);
      return spare;
    };
  }

  void load(Value row) {
    if (inputs.length > 0 && ++loads % Value.STORES_WHILE_YOUNG == 0) {
      flinkRow = new GenericRowData(converters.length);
    }
    for (int input : inputs) {
      flinkRow.setField(input, converters[input].convert(row.child(input)));
    }
  }

  @Override
  public void close() {
    evaluators.forEach(Evaluator::close);
  }
}
