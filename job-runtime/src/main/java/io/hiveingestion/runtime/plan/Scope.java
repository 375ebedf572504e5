package io.hiveingestion.runtime.plan;

import com.google.common.base.Suppliers;
import io.hiveingestion.crds.check.Problems;
import io.hiveingestion.crds.spec.FunctionSpec;
import io.hiveingestion.crds.spec.IngestionSpec;
import io.hiveingestion.runtime.decode.SourceColumn;
import io.hiveingestion.runtime.row.Names;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The joined row as planning builds it up: the source's columns, the unnested element, then each
 * join's. It turns text into expressions over the columns so far.
 */
final class Scope {
  private static final Pattern COLUMN = Pattern.compile("(`[^`]+`|[^`.]+)(\\.(`[^`]+`|[^`.]+))?");

  private static final Pattern COLUMN_NAME = Pattern.compile("[\\p{L}\\p{N}_`.]+(\\.\\*)?");

  private final SourcePlanner source;
  private final Problems problems;
  private final List<ScopeColumn> columns = new ArrayList<>();

  /** Names that could not be checked. What uses one is not blamed. */
  private final Set<String> unchecked = new HashSet<>();

  private boolean lacksColumns;

  /** Flink's planner takes seconds to start, so a spec that only picks columns goes without. */
  private final Supplier<SqlCompiler> compiler;

  Scope(IngestionSpec spec, SourcePlanner source, Functions functions, Problems problems) {
    this.source = source;
    this.problems = problems;
    compiler = Suppliers.memoize(() -> new SqlCompiler(functions, Planner.zoneOf(spec, problems)));
    for (SourceColumn column : source.columns()) {
      add(
          new ScopeColumn(
              null, column.name(), column.type(), column.spec().comment(), source.pathOf(column)));
    }
    spec.functions().stream()
        .filter(function -> !functions.has(function))
        .map(FunctionSpec::name)
        .forEach(unchecked::add);
  }

  List<ScopeColumn> columns() {
    return List.copyOf(columns);
  }

  void add(ScopeColumn column) {
    columns.add(column);
  }

  /** For an element or a join whose columns are not known. */
  void addUnchecked(String name) {
    unchecked.add(name);
    lacksColumns = true;
  }

  /** Whether a name that is not here may be one of those that are not known. */
  boolean lacksColumns() {
    return lacksColumns || source.columns().isEmpty();
  }

  /** Whether the name is free for an element or a join. If not, that is a problem at the path. */
  boolean checkFree(String name, String path) {
    if (!name.matches("[\\p{L}_][\\p{L}\\p{N}_]*")) {
      problems.add(path, "'%s' is not a name. Use letters, digits and '_'.".formatted(name));
    } else if (columns.stream()
        .anyMatch(column ->
            name.equalsIgnoreCase(column.join() == null ? column.name() : column.join()))) {
      problems.add(
          path, "'%s' is the name of a column or a join already. Choose another.".formatted(name));
    }
    return !problems.covers(path);
  }

  /** Nothing if the text is wrong, or leans on something that is. */
  Optional<Expression> expression(String text, String path) {
    if (source.leansOnBrokenColumn(text) || unchecked.stream().anyMatch(name -> uses(text, name))) {
      if (!COLUMN_NAME.matcher(text).matches()) {
        SqlCompiler.syntaxError(text).ifPresent(error -> problems.add(path, error));
      }
      return Optional.empty();
    }
    Optional<Expression> column = column(text).map(this::pick);
    if (column.isPresent()) {
      return column;
    }
    try {
      return Optional.of(compiler.get().compile(text, columns()));
    } catch (IllegalArgumentException e) {
      if (!(lacksColumns && e instanceof SqlCompiler.UnknownColumn)) {
        problems.add(path, String.valueOf(e.getMessage()));
      }
      return Optional.empty();
    }
  }

  /** The deterministic ones of the terms that a sound condition joins with AND. */
  List<Expression> terms(String condition) {
    return column(condition.strip())
        .map(column -> List.of(pick(column)))
        .orElseGet(() -> compiler.get().terms(condition, columns()));
  }

  Expression pick(int column) {
    return new Expression.Pick(column, columns.get(column).type());
  }

  /** A joined column needs no prefix if no other column has its name. */
  private Optional<Integer> column(String text) {
    if (!COLUMN.matcher(text).matches()) {
      return Optional.empty();
    }
    String name = text.replace("`", "");
    return only(column -> column.fullName().equalsIgnoreCase(name))
        .or(() -> only(column -> column.name().equalsIgnoreCase(name)));
  }

  private Optional<Integer> only(Predicate<ScopeColumn> test) {
    List<Integer> found =
        IntStream.range(0, columns.size()).filter(i -> test.test(columns.get(i))).boxed().toList();
    return found.size() == 1 ? Optional.of(found.getFirst()) : Optional.empty();
  }

  private static boolean uses(String text, String name) {
    return Pattern.compile("\\b" + Pattern.quote(Names.lower(name)) + "\\b")
        .matcher(Names.lower(text))
        .find();
  }
}
