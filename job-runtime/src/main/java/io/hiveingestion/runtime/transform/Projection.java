package io.hiveingestion.runtime.transform;

import io.hiveingestion.runtime.plan.Plan;
import io.hiveingestion.runtime.row.Value;
import org.jspecify.annotations.Nullable;

/** Applies {@code where} and {@code select} to a row. It is for one thread. */
final class Projection implements AutoCloseable {
  private final Calculator calculator;
  private final Calculator.Step[] columns;
  private final Calculator.@Nullable Step where;
  private final Value condition = new Value();

  Projection(Plan plan) {
    calculator = new Calculator(plan);
    columns =
        plan.outputColumns().stream()
            .map(column -> calculator.add(column.name(), column.value()))
            .toArray(Calculator.Step[]::new);
    where = plan.where() == null ? null : calculator.add("where", plan.where());
  }

  /** Fills the output, unless {@code where} leaves the row out. */
  boolean apply(Value row, OutputRow output) {
    calculator.load(row);
    if (where != null && !Calculator.isTrue(where.apply(row, condition))) {
      return false;
    }
    for (int i = 0; i < columns.length; i++) {
      output.columns.shareChild(i, columns[i].apply(row, output.computed.child(i)));
    }
    return true;
  }

  @Override
  public void close() {
    calculator.close();
  }
}
