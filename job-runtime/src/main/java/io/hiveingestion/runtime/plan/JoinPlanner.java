package io.hiveingestion.runtime.plan;

import io.hiveingestion.crds.check.Problems;
import io.hiveingestion.crds.spec.Durations;
import io.hiveingestion.crds.spec.JoinSpec;
import io.hiveingestion.crds.spec.TableName;
import io.hiveingestion.runtime.row.Names;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.RowType;

/** Checks {@code joins}, and adds their columns to the scope. */
final class JoinPlanner {
  private static final Duration SHORTEST_REFRESH = Duration.ofMillis(100);

  private final Scope scope;
  private final Lookups lookups;
  private final Problems problems;

  JoinPlanner(Scope scope, Lookups lookups, Problems problems) {
    this.scope = scope;
    this.lookups = lookups;
    this.problems = problems;
  }

  List<Join> joins(List<JoinSpec> specs) {
    List<Join> joins = new ArrayList<>();
    for (int i = 0; i < specs.size(); i++) {
      join(specs.get(i), "spec.joins[" + i + "]").ifPresent(joins::add);
    }
    return joins;
  }

  private Optional<Join> join(JoinSpec spec, String path) {
    checkRefresh(spec.refreshInterval(), path + ".refreshInterval");
    Optional<RowType> table =
        problems
            .attempt(path + ".table", () -> TableName.parse(spec.table()))
            .flatMap(name -> lookups.attempt(path + ".table", context -> context.columnsOf(name)));
    List<Join.Key> keys = keys(spec, table, path + ".keys");
    if (!scope.checkFree(spec.name(), path + ".name") || table.isEmpty()) {
      scope.addUnchecked(spec.name());
      return Optional.empty();
    }
    int first = scope.columns().size();
    for (RowType.RowField field : table.get().getFields()) {
      scope.add(new ScopeColumn(spec.name(), field.getName(), field.getType(), null, path));
    }
    return Optional.of(new Join(spec, lookups.context().warehouse(), table.get(), first, keys));
  }

  private List<Join.Key> keys(JoinSpec spec, Optional<RowType> table, String path) {
    if (spec.keys().isEmpty()) {
      problems.add(path, "is empty. Pair a column of the table with a value, as in {id: user_id}.");
    }
    List<Join.Key> keys = new ArrayList<>();
    spec.keys()
        .forEach((name, text) -> {
          String keyPath = path + "[" + name + "]";
          Optional<Expression> value = scope.expression(text.strip(), keyPath);
          table
              .flatMap(columns -> column(name, columns, spec, keyPath))
              .flatMap(column -> value.map(known -> key(column, known, text, keyPath)))
              .ifPresent(keys::add);
        });
    return keys;
  }

  private Optional<RowType.RowField> column(
      String name, RowType columns, JoinSpec spec, String path) {
    int index = Names.indexOf(name, columns.getFieldNames());
    if (index < 0) {
      problems.add(
          path,
          "'%s' is not a column of %s. %s"
              .formatted(name, spec.table(), Problems.suggest(name, columns.getFieldNames())));
      return Optional.empty();
    }
    return Optional.of(columns.getFields().get(index));
  }

  private Join.Key key(RowType.RowField column, Expression value, String text, String path) {
    LogicalType type = column.getType();
    if (!type.getChildren().isEmpty()) {
      problems.add(
          path, "is a %s, which cannot be a key. Join on a simple column.".formatted(type));
    } else if (!comparable(type, value.type())) {
      problems.add(
          path,
          "is a %s in the table, and %s is a %s. Say how to convert it, as in CAST(%s AS %s)."
              .formatted(type, text, value.type(), text, type));
    }
    return new Join.Key(column, value);
  }

  /** Whether values of the two types can be compared with neither changed. */
  private static boolean comparable(LogicalType one, LogicalType other) {
    return one.is(other.getTypeRoot())
        || Stream.of(
                LogicalTypeFamily.CHARACTER_STRING,
                LogicalTypeFamily.BINARY_STRING,
                LogicalTypeFamily.EXACT_NUMERIC,
                LogicalTypeFamily.APPROXIMATE_NUMERIC)
            .anyMatch(family -> one.is(family) && other.is(family));
  }

  private void checkRefresh(String text, String path) {
    problems
        .attempt(path, () -> Durations.parse(text))
        .filter(interval -> interval.compareTo(SHORTEST_REFRESH) < 0)
        .ifPresent(interval ->
            problems.add(
                path,
                "'%s' is too short. Use %dms or more."
                    .formatted(text, SHORTEST_REFRESH.toMillis())));
  }
}
