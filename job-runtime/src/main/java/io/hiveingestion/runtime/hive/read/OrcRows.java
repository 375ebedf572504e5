package io.hiveingestion.runtime.hive.read;

import io.hiveingestion.runtime.row.Value;
import java.io.IOException;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.apache.flink.table.types.logical.ArrayType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.MapType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.orc.OrcFile;
import org.apache.orc.RecordReader;
import org.apache.orc.TypeDescription;
import org.apache.orc.TypeDescription.Category;

/** The stripes of an ORC file that start in the split. Only wanted columns are read. */
final class OrcRows implements FileRows {
  /** Fills a NULL from a place in a vector. */
  private interface Reader {
    void read(int index, Value into);
  }

  private final RecordReader records;
  private final VectorizedRowBatch batch;
  private final Reader columns;
  private long firstOfBatch;
  private int next;

  OrcRows(TableSplit split, Wanted wanted, Configuration hadoop) throws IOException {
    OrcFile.ReaderOptions asWritten =
        OrcFile.readerOptions(hadoop).useUTCTimestamp(true).convertToProlepticGregorian(true);
    try (org.apache.orc.Reader file = OrcFile.createReader(new Path(split.path()), asWritten)) {
      TypeDescription schema = file.getSchema();
      // Hive 1 kept no names in its files.
      boolean byPosition =
          split.layout().isSet("orc.force.positional.evolution")
              || schema.getFieldNames().stream().allMatch(name -> name.matches("_col\\d+"));
      Wanted found =
          byPosition
              ? wanted.within(schema.getChildren().size())
              : Wanted.byName(wanted.columns(), schema.getFieldNames());
      boolean[] included = new boolean[schema.getMaximumId() + 1];
      included[0] = true;
      for (int slot : found.stored()) {
        TypeDescription column = schema.getChildren().get(found.positions().get(slot));
        Arrays.fill(included, column.getId(), column.getMaximumId() + 1, true);
      }
      batch = schema.createRowBatch();
      columns = fields(schema, batch.cols, found);
      records = file.rows(file.options().range(split.start(), split.length()).include(included));
    }
  }

  @Override
  public boolean next(Value row) throws IOException {
    if (next == batch.size) {
      next = 0;
      firstOfBatch = records.getRowNumber();
      if (!records.nextBatch(batch)) {
        return false;
      }
    }
    columns.read(next++, row);
    return true;
  }

  @Override
  public long position() {
    return firstOfBatch + next - 1;
  }

  @Override
  public void close() throws IOException {
    records.close();
  }

  private static Reader nullable(
      String name, TypeDescription stored, ColumnVector vector, LogicalType type) {
    Reader reader = reader(name, stored, vector, type);
    return (index, into) -> {
      int at = vector.isRepeating ? 0 : index;
      if (vector.noNulls || !vector.isNull[at]) {
        reader.read(at, into);
      }
    };
  }

  private static Reader reader(
      String name, TypeDescription stored, ColumnVector vector, LogicalType type) {
    List<TypeDescription> children = stored.getChildren();
    if (vector instanceof StructColumnVector struct && type instanceof RowType row) {
      return fields(stored, struct.fields, Wanted.byName(row, stored.getFieldNames()));
    }
    if (vector instanceof ListColumnVector list && type instanceof ArrayType array) {
      return items(list, nullable(name, children.getFirst(), list.child, array.getElementType()));
    }
    if (vector instanceof MapColumnVector entries && type instanceof MapType map) {
      return items(
          entries,
          nullable(name, children.get(0), entries.keys, map.getKeyType()),
          nullable(name, children.get(1), entries.values, map.getValueType()));
    }
    String storedType =
        stored.getCategory() == Category.TIMESTAMP_INSTANT ? "timestamp" : stored.toString();
    Consumer<Value> retyping = Retyping.of(name, storedType, type);
    Reader simple = simple(vector);
    return (index, into) -> {
      simple.read(index, into);
      retyping.accept(into);
    };
  }

  private static Reader fields(TypeDescription stored, ColumnVector[] vectors, Wanted wanted) {
    int[] slots = wanted.stored();
    Reader[] fields = new Reader[slots.length];
    for (int i = 0; i < slots.length; i++) {
      int position = wanted.positions().get(slots[i]);
      fields[i] =
          nullable(
              wanted.name(slots[i]),
              stored.getChildren().get(position),
              vectors[position],
              wanted.type(slots[i]));
    }
    int width = wanted.size();
    return (index, into) -> {
      into.setChildren(width);
      for (int i = 0; i < slots.length; i++) {
        fields[i].read(index, into.child(slots[i]));
      }
    };
  }

  private static Reader items(MultiValuedColumnVector vector, Reader... parts) {
    return (index, into) -> {
      into.setChildren(0);
      int first = (int) vector.offsets[index];
      for (int item = first; item < first + vector.lengths[index]; item++) {
        for (Reader part : parts) {
          part.read(item, into.addChild());
        }
      }
    };
  }

  private static Reader simple(ColumnVector vector) {
    if (vector instanceof LongColumnVector numbers) {
      return (index, into) -> into.setNumber(numbers.vector[index]);
    }
    if (vector instanceof DoubleColumnVector reals) {
      return (index, into) -> into.setReal(reals.vector[index]);
    }
    if (vector instanceof DecimalColumnVector decimals) {
      return (index, into) -> {
        HiveDecimalWritable decimal = decimals.vector[index];
        if (HiveDecimalWritable.isPrecisionDecimal64(decimals.precision)) {
          into.setNumber(decimal.serialize64(decimals.scale));
        } else {
          into.setUnscaled(
              new BigInteger(decimal.getHiveDecimal().bigIntegerBytesScaled(decimals.scale)));
        }
      };
    }
    if (vector instanceof TimestampColumnVector times) {
      return (index, into) ->
          into.setTimestamp(
              Math.floorDiv(times.time[index], 1000) * 1000 + times.nanos[index] / 1_000_000,
              times.nanos[index] % 1_000_000);
    }
    BytesColumnVector bytes = (BytesColumnVector) vector;
    return (index, into) ->
        into.setBytes(bytes.vector[index], bytes.start[index], bytes.length[index]);
  }
}
