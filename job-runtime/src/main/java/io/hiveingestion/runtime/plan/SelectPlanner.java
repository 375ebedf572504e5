package io.hiveingestion.runtime.plan;

import static java.util.Objects.requireNonNullElse;

import io.hiveingestion.crds.check.Problems;
import io.hiveingestion.crds.spec.IngestionSpec;
import io.hiveingestion.crds.spec.PartitionSpec;
import io.hiveingestion.runtime.hive.HiveTypes;
import io.hiveingestion.runtime.row.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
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
  private final Scope scope;
  private final Problems problems;
  private final List<OutputColumn> columns = new ArrayList<>();

  SelectPlanner(IngestionSpec spec, Scope scope, Problems problems) {
    this.spec = spec;
    this.scope = scope;
    this.problems = problems;
  }

  @Nullable Expression where() {
    Optional<Expression> where =
        Optional.ofNullable(spec.where())
            .filter(text -> !text.isBlank())
            .flatMap(text -> scope.expression(text.strip(), "spec.where"));
    where
        .filter(condition -> !condition.type().is(LogicalTypeRoot.BOOLEAN))
        .ifPresent(condition ->
            problems.add(
                "spec.where",
                "is a %s, not a condition. Compare it with something, as in amount > 0."
                    .formatted(condition.type())));
    return where.orElse(null);
  }

  /** In {@code *} the element, which follows the source's columns, takes its array's place. */
  List<OutputColumn> columns(@Nullable Integer unnested, int sourceWidth) {
    List<ScopeColumn> all = scope.columns();
    List<String> items = spec.select().isEmpty() ? List.of("*") : spec.select();
    for (int i = 0; i < items.size(); i++) {
      String item = items.get(i).strip();
      int[] starred =
          IntStream.range(0, all.size())
              .filter(column -> isIn(item, all.get(column)))
              .filter(column -> unnested == null || column != sourceWidth)
              .map(column -> unnested != null && column == unnested ? sourceWidth : column)
              .toArray();
      for (int column : starred) {
        selectStarred(all.get(column), scope.pick(column));
      }
      if (starred.length == 0 && !item.equals("*")) {
        select(item, "spec.select[" + i + "]");
      }
    }
    checkComments();
    return columns;
  }

  private static boolean isIn(String item, ScopeColumn column) {
    return item.equals("*")
        || (column.join() != null && item.equalsIgnoreCase(column.join() + ".*"));
  }

  /** As with SQL's USING, a key that has the same name on both sides is there once. */
  private void selectStarred(ScopeColumn column, Expression value) {
    String name = column.name();
    if (column.join() == null || !isSelected(name)) {
      add(name, value, column.path());
    } else if (!isKeyOfSameName(column)) {
      problems.add(
          column.path(),
          "brings a second column named '%s'. List the columns in spec.select, and rename this one: %s AS some_name"
              .formatted(name, column.fullName()));
    }
  }

  private boolean isKeyOfSameName(ScopeColumn column) {
    return spec.joins().stream()
        .filter(join -> join.name().equals(column.join()))
        .flatMap(join -> join.keys().entrySet().stream())
        .anyMatch(key ->
            key.getKey().equalsIgnoreCase(column.name())
                && unquoted(key.getValue().strip()).equalsIgnoreCase(column.name()));
  }

  private boolean isSelected(String name) {
    return columns.stream().anyMatch(column -> column.name().equalsIgnoreCase(name));
  }

  private void select(String item, String path) {
    Matcher alias = ALIAS.matcher(item);
    boolean aliased = alias.find();
    String text = aliased ? item.substring(0, alias.start()).strip() : item;
    Matcher nested = NESTED_FIELD.matcher(text);
    String name = aliased ? nameIn(alias) : nested.matches() ? nameIn(nested) : unquoted(text);
    Optional<Expression> value = scope.expression(text, path);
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

  private void add(String name, Expression value, String path) {
    String comment =
        spec.sink()
            .commentOn(name)
            .orElse(
                value instanceof Expression.Pick pick
                    ? scope.columns().get(pick.column()).comment()
                    : null);
    problems.attempt(path, () -> HiveTypes.checkedName(name));
    problems.attempt(path, () -> HiveTypes.spell(value.type()));
    if (isSelected(name)) {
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
      if (Names.indexOf(name, names) < 0 && !scope.lacksColumns()) {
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
