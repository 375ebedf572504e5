package io.hiveingestion.runtime.plan;

import io.hiveingestion.crds.check.Problems;
import io.hiveingestion.crds.spec.UnnestSpec;
import io.hiveingestion.runtime.row.Names;
import org.apache.flink.table.types.logical.ArrayType;
import org.jspecify.annotations.Nullable;

/** Checks {@code unnest}, and adds the element to the scope. */
final class UnnestPlanner {
  private static final String COLUMN = "spec.unnest.column";
  private static final String AS = "spec.unnest.as";

  private UnnestPlanner() {}

  /** The position of the array among the source's columns. */
  static @Nullable Integer plan(
      @Nullable UnnestSpec unnest, SourcePlanner source, Scope scope, Problems problems) {
    if (unnest == null) {
      return null;
    }
    boolean free = scope.checkFree(unnest.as(), AS);
    String name = unnest.column();
    int index = Names.indexOf(name, source.names());
    if (index >= 0 && source.columns().get(index).type() instanceof ArrayType array) {
      if (free) {
        scope.add(new ScopeColumn(null, unnest.as(), array.getElementType().copy(true), null, AS));
        return index;
      }
    } else if (!source.leansOnBrokenColumn(name)) {
      problems.add(
          COLUMN,
          index < 0
              ? "'%s' is not a source column. %s"
                  .formatted(name, Problems.suggest(name, source.names()))
              : "'%s' is a %s. Name a column whose type is an ARRAY."
                  .formatted(name, source.columns().get(index).type()));
    }
    scope.addUnchecked(unnest.as());
    return null;
  }
}
