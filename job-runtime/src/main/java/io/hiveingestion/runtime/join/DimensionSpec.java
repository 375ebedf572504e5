package io.hiveingestion.runtime.join;

import io.hiveingestion.crds.spec.Durations;
import io.hiveingestion.crds.spec.JoinSpec;
import io.hiveingestion.crds.spec.TableName;
import io.hiveingestion.runtime.hive.Warehouse;
import io.hiveingestion.runtime.plan.Join;
import io.hiveingestion.runtime.plan.Plan;
import java.time.Duration;
import java.util.List;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/**
 * What to hold of a table. Joins whose specs are equal share one copy.
 *
 * @param columns those that anything reads, apart from as a key
 * @param refreshInterval none in a batch, whose rows all see the same copy
 */
public record DimensionSpec(
    Warehouse warehouse,
    TableName table,
    JoinSpec.Partitions partitions,
    List<RowType.RowField> keys,
    List<RowType.RowField> columns,
    @Nullable Duration refreshInterval) {

  public static DimensionSpec of(Plan plan, Join join) {
    return new DimensionSpec(
        join.warehouse(),
        TableName.parse(join.spec().table()),
        join.spec().partitions(),
        join.keys().stream().map(Join.Key::column).toList(),
        plan.usedColumnsOf(join).stream()
            .map(column -> join.columns().getFields().get(column - join.firstColumn()))
            .toList(),
        plan.spec().batch() ? null : Durations.parse(join.spec().refreshInterval()));
  }
}
