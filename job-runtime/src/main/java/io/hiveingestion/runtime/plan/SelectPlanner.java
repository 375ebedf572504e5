package io.hiveingestion.runtime.plan;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Suppliers;
import io.hiveingestion.crds.check.Problems;
import io.hiveingestion.crds.spec.IngestionSpec;
import io.hiveingestion.crds.spec.PartitionSpec;
import io.hiveingestion.runtime.hive.HiveTypes;
import io.hiveingestion.runtime.row.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.VarCharType;
import org.jspecify.annotations.Nullable;

/** Checks {@code where} and {@code select}, and names the table's columns. */
final class SelectPlanner {
  private static final String NAME = "(?:`([^`]+)`|([\\p{L}\\p{N}_]+))";
  private static final Pattern ALIAS = Pattern.compile("(?i)\\sAS\\s+" + NAME + "$");
  private static final Pattern NESTED_FIELD =
      Pattern.compile("[\\p{L}_`][\\p{L}\\p{N}_`.\\[\\]]*\\." + NAME);
  private static final int LONGEST_COMMENT = 256;

  private final IngestionSpec spec;
  private final SourcePlanner source;
  private final Functions functions;
  private final Problems problems;
  private final List<OutputColumn> columns = new ArrayList<>();

  /** Flink's planner takes seconds to start, so a spec that only picks columns goes without. */
  private final Supplier<SqlCompiler> compiler;

  SelectPlanner(IngestionSpec spec, SourcePlanner source, Functions functions, Problems problems) {
    this.functions = functions;
    this.spec = spec;
    this.source = source;
    this.problems = problems;
    this.compiler =
        Suppliers.memoize(
            () ->
                new SqlCompiler(
                    SourceColumn.rowOf(source.columns()),
                    functions,
                    Planner.zoneOf(spec, problems)));
  }

  @Nullable Expression where() {
    Optional<Expression> where =
        Optional.ofNullable(spec.where())
            .filter(text -> !text.isBlank())
            .flatMap(text -> expression(text.strip(), "spec.where"));
    where
        .filter(condition -> !condition.type().is(LogicalTypeRoot.BOOLEAN))
        .ifPresent(
            condition ->
                problems.add(
                    "spec.where",
                    "is a %s, not a condition. Compare it with something, as in amount > 0."
                        .formatted(condition.type())));
    return where.orElse(null);
  }

  /** Only a batch has partitions to skip. */
  List<Expression> termsOf(@Nullable Expression where) {
    if (where == null || spec.where() == null || spec.source().kafka() != null) {
      return List.of();
    }
    return where instanceof Expression.Pick ? List.of(where) : compiler.get().terms(spec.where());
  }

  List<OutputColumn> columns() {
    List<String> items = spec.select().isEmpty() ? List.of("*") : spec.select();
    for (int i = 0; i < items.size(); i++) {
      String item = items.get(i).strip();
      if (item.equals("*")) {
        for (int column = 0; column < source.columns().size(); column++) {
          add(
              source.columns().get(column).name(),
              pick(column),
              source.pathOf(source.columns().get(column)));
        }
      } else {
        select(item, "spec.select[" + i + "]");
      }
    }
    checkComments();
    return columns;
  }

  private void select(String item, String path) {
    Matcher alias = ALIAS.matcher(item);
    boolean aliased = alias.find();
    String text = aliased ? item.substring(0, alias.start()).strip() : item;
    Matcher nested = NESTED_FIELD.matcher(text);
    String name = aliased ? nameIn(alias) : nested.matches() ? nameIn(nested) : unquoted(text);
    Optional<Expression> value = expression(text, path);
    if (value.isEmpty()) {
      // A broken expression keeps its name, so that nothing that refers to it is blamed.
      columns.add(
          new OutputColumn(
              Names.lower(name), new Expression.Pick(0, VarCharType.STRING_TYPE), null));
      return;
    }
    if (!aliased && !nested.matches() && value.get() instanceof Expression.Computed) {
      problems.add(path, "has no name. Write it as: %s AS some_name".formatted(text));
    }
    add(name, value.get(), path);
  }

  private Optional<Expression> expression(String text, String path) {
    if (source.leansOnBrokenColumn(text)
        || spec.functions().stream()
            .anyMatch(
                function ->
                    !functions.has(function)
                        && Names.lower(text).contains(Names.lower(function.name())))) {
      return Optional.empty();
    }
    int column = Names.indexOf(unquoted(text), source.names());
    return column >= 0
        ? Optional.of(pick(column))
        : problems.attempt(path, () -> compiler.get().compile(text));
  }

  private Expression pick(int column) {
    return new Expression.Pick(column, source.columns().get(column).type());
  }

  private void add(String name, Expression value, String path) {
    String comment =
        spec.sink()
            .commentOn(name)
            .orElse(
                value instanceof Expression.Pick pick
                    ? source.columns().get(pick.column()).spec().comment()
                    : null);
    problems.attempt(path, () -> HiveTypes.checkedName(name));
    problems.attempt(path, () -> HiveTypes.spell(value.type()));
    if (columns.stream().anyMatch(column -> column.name().equalsIgnoreCase(name))) {
      problems.add(
          path, "makes a second column named '%s'. Give it another name with AS.".formatted(name));
    }
    if (comment != null && comment.length() > LONGEST_COMMENT) {
      problems.add(
          path,
          "has a comment of %d characters, and the metastore holds %d. Shorten it."
              .formatted(comment.length(), LONGEST_COMMENT));
    }
    columns.add(new OutputColumn(Names.lower(name), value, comment));
  }

  private void checkComments() {
    List<String> names =
        Stream.concat(
                columns.stream().map(OutputColumn::name),
                spec.sink().partitionBy().stream().map(PartitionSpec::name))
            .toList();
    for (String name : spec.sink().columnComments().keySet()) {
      if (Names.indexOf(name, names) < 0) {
        problems.add(
            "spec.sink.columnComments[" + name + "]",
            "is not a column of the table. " + Problems.suggest(name, names));
      }
    }
  }

  private static String nameIn(Matcher matcher) {
    return requireNonNullElse(matcher.group(1), matcher.group(2));
  }

  private static String unquoted(String text) {
    return text.matches("`[^`]+`") ? text.substring(1, text.length() - 1) : text;
  }
}
