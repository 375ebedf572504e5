package io.hiveingestion.runtime.decode.avro;

import io.hiveingestion.runtime.decode.FieldPath;
import io.hiveingestion.runtime.decode.SourceColumn;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/** A column or a ROW's field, with the steps that are left on the way to its value. */
record Target(
    List<FieldPath.Step> steps, int slot, String name, LogicalType type, @Nullable String format) {

  static List<Target> of(List<SourceColumn> columns) {
    return IntStream.range(0, columns.size())
        .filter(slot -> columns.get(slot).isField())
        .mapToObj(slot -> {
          SourceColumn column = columns.get(slot);
          return new Target(
              column.path().steps(), slot, column.name(), column.type(), column.format());
        })
        .toList();
  }

  static List<Target> of(RowType row) {
    List<String> names = row.getFieldNames();
    return IntStream.range(0, names.size())
        .mapToObj(slot ->
            new Target(
                FieldPath.of(names.get(slot)).steps(),
                slot,
                names.get(slot),
                row.getTypeAt(slot),
                null))
        .toList();
  }

  /** The targets by their next step, each with that step taken. */
  static Map<FieldPath.Step, List<Target>> byNextStep(List<Target> targets) {
    return targets.stream()
        .collect(
            Collectors.groupingBy(
                target -> target.steps.getFirst(),
                LinkedHashMap::new,
                Collectors.mapping(Target::oneStepOn, Collectors.toList())));
  }

  private Target oneStepOn() {
    return new Target(steps.subList(1, steps.size()), slot, name, type, format);
  }
}
