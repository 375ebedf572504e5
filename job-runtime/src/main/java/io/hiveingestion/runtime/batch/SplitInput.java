package io.hiveingestion.runtime.batch;

import io.hiveingestion.crds.spec.TableName;
import io.hiveingestion.runtime.hive.read.HiveTable;
import io.hiveingestion.runtime.hive.read.TableSplit;
import io.hiveingestion.runtime.row.Value;
import io.hiveingestion.runtime.transform.FlinkValues;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.flink.api.common.io.GenericInputFormat;
import org.apache.flink.core.io.GenericInputSplit;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;

/** Gives Flink the rows of a table's splits, which it deals out by number. */
final class SplitInput extends GenericInputFormat<RowData> {
  private final UUID key;
  private final TableName name;
  private final HiveTable table;
  private final List<TableSplit> splits;
  private final int[] columns;
  private transient FlinkValues.ToFlink converter;
  private transient Value row;
  private transient @Nullable SplitRows rows;

  SplitInput(UUID key, TableName name, HiveTable table, List<TableSplit> splits, int[] columns) {
    this.key = key;
    this.name = name;
    this.table = table;
    this.splits = List.copyOf(splits);
    this.columns = columns;
  }

  @Override
  public GenericInputSplit[] createInputSplits(int fewest) {
    return IntStream.range(0, splits.size())
        .mapToObj(i -> new GenericInputSplit(i, splits.size()))
        .toArray(GenericInputSplit[]::new);
  }

  @Override
  public void open(GenericInputSplit number) {
    TableSplit split = splits.get(number.getSplitNumber());
    converter = FlinkValues.toFlink(table.columns(columns));
    row = new Value();
    rows = new SplitRows(name, split, table.open(split, columns), QueryScan.output(key));
  }

  @Override
  public boolean reachedEnd() {
    return rows == null;
  }

  @Override
  public @Nullable RowData nextRecord(RowData reuse) {
    if (rows != null && rows.next(row)) {
      return (RowData) converter.convert(row);
    }
    close();
    return null;
  }

  @Override
  public void close() {
    if (rows != null) {
      rows.close();
      rows = null;
    }
  }
}
