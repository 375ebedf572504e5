package io.hiveingestion.runtime.plan;

import io.hiveingestion.crds.check.Problems;
import io.hiveingestion.crds.spec.SinkSpec;
import io.hiveingestion.runtime.hive.HiveTypes;
import io.hiveingestion.runtime.hive.TableShape;
import io.hiveingestion.runtime.row.Names;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.VarCharType;

/** Checks {@code sink.partitionBy}. */
final class PartitionPlanner {
  private static final String PATH = "spec.sink.partitionBy";
  private static final Pattern FORMAT =
      Pattern.compile("(?!.*(MMM|ddd|HHH|mmm|yyyyy| $))(?:yyyy|MM|dd|HH|mm|[-_./: ]|'[\\w-]+')+");
  private static final List<String> UNITS = List.of("yyyy", "MM", "dd", "HH", "mm");

  private final SinkSpec sink;
  private final List<OutputColumn> output;
  private final Problems problems;
  private final Set<String> unitsUsed = new HashSet<>();

  PartitionPlanner(SinkSpec sink, List<OutputColumn> output, Problems problems) {
    this.sink = sink;
    this.output = output;
    this.problems = problems;
  }

  List<PartitionColumn> columns() {
    List<PartitionColumn> columns = new ArrayList<>();
    Set<String> names = new HashSet<>();
    boolean formatsRead = true;
    for (int i = 0; i < sink.partitionBy().size(); i++) {
      String path = PATH + "[" + i + "]";
      String name = Names.lower(sink.partitionBy().get(i).name());
      String timeFormat = sink.partitionBy().get(i).timeFormat();
      problems.attempt(path + ".name", () -> HiveTypes.checkedName(name));
      if (!names.add(name)) {
        problems.add(path + ".name", "'%s' is there twice. Remove one.".formatted(name));
      } else if (name.startsWith("_")) {
        problems.add(
            path + ".name", "starts with '_', and readers skip such folders. Choose another name.");
      }
      (timeFormat == null ? byValue(name, path) : byTime(name, timeFormat, path))
          .ifPresent(columns::add);
      formatsRead &= !problems.covers(path + ".timeFormat");
    }
    if (formatsRead && !unitsUsed.containsAll(UNITS.subList(0, unitsUsed.size()))) {
      problems.add(
          PATH,
          "has time formats that lack '%s', so times far apart would share a partition. Run unbroken from the year down, as yyyy-MM-dd and HH do."
              .formatted(
                  UNITS.stream()
                      .filter(unit -> !unitsUsed.contains(unit))
                      .findFirst()
                      .orElseThrow()));
    }
    if (!output.isEmpty() && names.containsAll(outputNames())) {
      problems.add(
          PATH, "takes every selected column, and Hive needs one in the files. Select another.");
    }
    return columns;
  }

  private Optional<PartitionColumn> byTime(String name, String timeFormat, String path) {
    if (outputNames().contains(name)) {
      problems.add(
          path + ".name",
          "'%s' is also a selected column. Rename one, or remove timeFormat to partition by that column."
              .formatted(name));
    }
    List<String> units =
        UNITS.stream().filter(timeFormat.replaceAll("'[^']*'", " ")::contains).toList();
    if (!FORMAT.matcher(timeFormat).matches() || units.isEmpty()) {
      problems.add(
          path + ".timeFormat",
          "'%s' is not a partition's time format. Build it from yyyy, MM (month), dd, HH and mm (minute), as in yyyy-MM-dd."
              .formatted(timeFormat));
      return Optional.empty();
    }
    unitsUsed.addAll(units);
    Duration step =
        units.contains("mm")
            ? Duration.ofMinutes(1)
            : units.contains("HH") ? Duration.ofHours(1) : Duration.ofDays(1);
    TableShape.Column column =
        new TableShape.Column(name, VarCharType.STRING_TYPE, sink.commentOn(name).orElse(null));
    return Optional.of(
        new PartitionColumn.ByTime(new TableShape.Key(column, timeFormat), step.toMillis()));
  }

  private Optional<PartitionColumn> byValue(String name, String path) {
    int index = outputNames().indexOf(name);
    if (index < 0) {
      if (!output.isEmpty()) {
        problems.add(
            path + ".name",
            "'%s' is not a selected column. Add it to spec.select, or give it a timeFormat. %s"
                .formatted(name, Problems.suggest(name, outputNames())));
      }
      return Optional.empty();
    }
    OutputColumn column = output.get(index);
    LogicalType type = column.type();
    if (!type.isAnyOf(LogicalTypeFamily.CHARACTER_STRING, LogicalTypeFamily.INTEGER_NUMERIC)
        && !type.isAnyOf(LogicalTypeRoot.BOOLEAN, LogicalTypeRoot.DATE)) {
      problems.add(
          path + ".name",
          "'%s' is a %s. Partition by a STRING, an integer, a BOOLEAN or a DATE, or by the event time with timeFormat."
              .formatted(name, type));
    }
    return Optional.of(
        new PartitionColumn.ByValue(
            new TableShape.Key(new TableShape.Column(name, type, column.comment()), null), index));
  }

  private List<String> outputNames() {
    return output.stream().map(OutputColumn::name).toList();
  }
}
