package io.hiveingestion.runtime.transform;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.primitives.Ints;
import io.hiveingestion.crds.spec.JoinSpec;
import io.hiveingestion.runtime.join.DimensionSpec;
import io.hiveingestion.runtime.join.Lookup;
import io.hiveingestion.runtime.plan.Expression;
import io.hiveingestion.runtime.plan.Join;
import io.hiveingestion.runtime.plan.Plan;
import io.hiveingestion.runtime.row.Rejection;
import io.hiveingestion.runtime.row.Value;
import java.time.LocalDate;
import java.util.HexFormat;
import java.util.stream.IntStream;
import org.apache.flink.table.types.logical.LogicalType;
import org.jspecify.annotations.Nullable;

/** One join: a row goes on once for each row of the dimension that it matches. */
final class Joiner implements RowStage, AutoCloseable {
  private static final int SHOWN_CHARACTERS = 80;

  private final Join join;
  private final RowStage next;
  private final Calculator calculator;
  private final Calculator.Step[] keySteps;
  private final Value key = new Value();
  private final Value computedKey = new Value();
  private final Value nothing = new Value();

  /** Where in the joined row the dimension's columns go. */
  private final int[] places;

  private final Lookup lookup;

  /** Null unless the key is source columns as they are. */
  private final int @Nullable [] keyInSource;

  /**
   * The record's matches so far. Its rows wait for its last, so each match needs its own values.
   */
  private Value matches = new Value();

  private int records;

  /** Waits until the dimension is loaded. */
  Joiner(Plan plan, Join join, RowStage next) {
    this.join = join;
    this.next = next;
    calculator = new Calculator(plan);
    keySteps =
        join.keys().stream()
            .map(part -> calculator.add(nameOf(part), part.value()))
            .toArray(Calculator.Step[]::new);
    key.setChildren(keySteps.length);
    computedKey.setChildren(keySteps.length);
    places = plan.usedColumnsOf(join).stream().mapToInt(Integer::intValue).toArray();
    nothing.setChildren(places.length);
    int[] picked =
        join.keys().stream()
            .mapToInt(part ->
                part.value() instanceof Expression.Pick pick ? pick.column() : Integer.MAX_VALUE)
            .toArray();
    keyInSource = Ints.max(picked) < plan.sourceColumns().size() ? picked : null;
    lookup =
        new Lookup(
            DimensionSpec.of(plan, join),
            join.keys().stream().map(part -> part.value().type()).toList());
  }

  void startRecord() {
    if (++records % Value.STORES_WHILE_YOUNG == 0) {
      matches = new Value();
    }
    matches.setChildren(0);
  }

  /** Of each record only the first row, which nearly always is all. */
  void foresee(@Nullable Value[] sourceRows, int count) {
    if (keyInSource != null) {
      lookup.foresee(sourceRows, count, keyInSource);
    }
  }

  @Override
  public void accept(Value row) {
    calculator.load(row);
    for (int i = 0; i < keySteps.length; i++) {
      key.shareChild(i, keySteps[i].apply(row, computedKey.child(i)));
    }
    int first = matches.size();
    lookup.find(key, matches);
    if (matches.size() > first) {
      for (int i = first; i < matches.size(); i++) {
        handOn(row, matches.child(i));
      }
    } else if (join.spec().type() == JoinSpec.Type.LEFT) {
      handOn(row, nothing);
    } else {
      throw miss();
    }
  }

  @Override
  public void close() {
    lookup.close();
    calculator.close();
  }

  private void handOn(Value row, Value match) {
    for (int i = 0; i < places.length; i++) {
      row.shareChild(places[i], match.child(i));
    }
    next.accept(row);
  }

  private String nameOf(Join.Key part) {
    return join.spec().name() + "." + part.column().getName();
  }

  private Rejection miss() {
    String wanted =
        IntStream.range(0, keySteps.length)
            .mapToObj(i ->
                join.keys().get(i).column().getName()
                    + " = "
                    + show(key.child(i), join.keys().get(i).value().type()))
            .collect(joining(" and "));
    return new Rejection(
            Rejection.Code.NO_MATCH,
            "No row of %s has %s. Add one, or make the join's type left."
                .formatted(join.spec().table(), wanted))
        .in(join.spec().name());
  }

  private static String show(Value value, LogicalType type) {
    if (value.isNull()) {
      return "NULL";
    }
    Object shown =
        switch (type.getTypeRoot()) {
          case DATE -> LocalDate.ofEpochDay(value.number());
          case BINARY, VARBINARY -> HexFormat.of().formatHex(value.copyOfBytes());
          default -> FlinkValues.toFlink(type).convert(value);
        };
    return "'" + Ascii.truncate(String.valueOf(shown), SHOWN_CHARACTERS, "...") + "'";
  }
}
