package io.hiveingestion.runtime.hive.read;

import io.hiveingestion.runtime.row.Names;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;

/**
 * The columns or fields to read, and the position of each among the stored ones, or -1 if it was
 * added since.
 */
record Wanted(RowType columns, List<Integer> positions) {
  static Wanted of(RowType columns, List<String> ofTable, List<String> ofPartition) {
    return new Wanted(
        columns,
        columns.getFieldNames().stream().map(name -> find(name, ofTable, ofPartition)).toList());
  }

  static Wanted byName(RowType columns, List<String> stored) {
    return new Wanted(
        columns,
        columns.getFieldNames().stream().map(name -> Names.indexOf(name, stored)).toList());
  }

  /** For a file that has only so many of the stored columns. */
  Wanted within(int width) {
    return new Wanted(columns, positions.stream().map(at -> at < width ? at : -1).toList());
  }

  /** The indexes of those that the file has. */
  int[] stored() {
    return IntStream.range(0, size()).filter(index -> positions.get(index) >= 0).toArray();
  }

  LogicalType type(int index) {
    return columns.getTypeAt(index);
  }

  int size() {
    return positions.size();
  }

  String name(int index) {
    return columns.getFields().get(index).getName();
  }

  /**
   * A column that was renamed without CASCADE keeps its place, and its old name, in a partition.
   */
  private static int find(String name, List<String> ofTable, List<String> ofPartition) {
    int place = ofTable.indexOf(name);
    boolean renamed = place < ofPartition.size() && !ofTable.contains(ofPartition.get(place));
    return ofPartition.contains(name) || !renamed ? ofPartition.indexOf(name) : place;
  }
}
