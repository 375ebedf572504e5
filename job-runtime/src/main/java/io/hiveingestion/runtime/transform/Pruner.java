package io.hiveingestion.runtime.transform;

import io.hiveingestion.runtime.plan.Plan;
import io.hiveingestion.runtime.row.Rejection;
import io.hiveingestion.runtime.row.Value;
import java.util.List;
import java.util.Set;

/**
 * Tells from some of a source row's columns, such as a partition's values, whether the row can pass
 * {@code where} at all. It is for one thread.
 */
public final class Pruner implements AutoCloseable {
  private final Calculator calculator;
  private final List<Calculator.Step> terms;
  private final Value spare = new Value();

  public Pruner(Plan plan, Set<Integer> knownColumns) {
    calculator = new Calculator(plan);
    terms =
        plan.whereTerms().stream()
            .filter(term -> knownColumns.containsAll(term.inputs()))
            .map(term -> calculator.add("where", term))
            .toList();
  }

  /** Takes a row as wide as the source, and reads only its known columns. */
  public boolean mayPass(Value sourceRow) {
    calculator.load(sourceRow);
    try {
      return terms.stream().allMatch(term -> Calculator.isTrue(term.apply(sourceRow, spare)));
    } catch (Rejection rejection) {
      // Such rows must be read, to become dead letters.
      return true;
    }
  }

  @Override
  public void close() {
    calculator.close();
  }
}
