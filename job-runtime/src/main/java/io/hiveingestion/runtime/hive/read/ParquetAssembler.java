package io.hiveingestion.runtime.hive.read;

import io.hiveingestion.runtime.row.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.flink.table.types.logical.ArrayType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.MapType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.parquet.VersionParser;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReaderImpl;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.hadoop.metadata.FileMetaData;
import org.apache.parquet.io.ColumnIO;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.GroupColumnIO;
import org.apache.parquet.io.PrimitiveColumnIO;
import org.apache.parquet.io.api.PrimitiveConverter;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** Puts rows together from Parquet's columns, by their definition and repetition levels. */
final class ParquetAssembler {
  /** Is given a NULL to fill, and moves its columns past the value. */
  private interface Reader {
    void read(Value into);
  }

  private final MessageType schema;
  private final StoredTimes times;
  private final VersionParser.@Nullable ParsedVersion writer;
  private final List<ColumnDescriptor> columns = new ArrayList<>();
  private final Reader row;
  private final ColumnReader[] readers;

  ParquetAssembler(FileMetaData file, Wanted wanted, boolean byPosition) {
    schema = file.getSchema();
    times = new StoredTimes(file.getKeyValueMetaData().get(StoredTimes.ZONE_KEY));
    writer = writer(file.getCreatedBy());
    GroupColumnIO root = new ColumnIOFactory().getColumnIO(schema);
    row =
        fields(
            root,
            byPosition ? wanted.within(root.getChildrenCount()) : byName(root, wanted.columns()));
    readers = new ColumnReader[columns.size()];
  }

  List<ColumnDescriptor> columns() {
    return columns;
  }

  void start(PageReadStore group) {
    PrimitiveConverter unused = new PrimitiveConverter() {};
    Arrays.setAll(
        readers,
        i ->
            new ColumnReaderImpl(
                columns.get(i), group.getPageReader(columns.get(i)), unused, writer));
  }

  void read(Value into) {
    row.read(into);
  }

  private Reader reader(ColumnIO stored, LogicalType type) {
    if (!stored.getType().isRepetition(Type.Repetition.REPEATED)) {
      return single(stored, type);
    }
    if (type instanceof ArrayType array) {
      // A bare repeated field is a list of itself.
      return repeated(stored, () -> adding(single(stored, array.getElementType())));
    }
    throw misfit(stored, type);
  }

  private Reader single(ColumnIO stored, LogicalType type) {
    if (stored instanceof PrimitiveColumnIO leaf) {
      return leaf(leaf, type);
    }
    GroupColumnIO group = (GroupColumnIO) stored;
    if (type instanceof RowType struct) {
      return optional(group, () -> fields(group, byName(group, struct)));
    }
    ColumnIO items = group.getChild(0);
    if (group.getChildrenCount() == 1 && items.getType().isRepetition(Type.Repetition.REPEATED)) {
      if (type instanceof ArrayType array) {
        return optional(group, () -> repeated(items, () -> element(items, array.getElementType())));
      }
      if (type instanceof MapType map
          && items instanceof GroupColumnIO entry
          && entry.getChildrenCount() == 2) {
        return optional(group, () -> repeated(items, () -> entry(entry, map)));
      }
    }
    throw misfit(stored, type);
  }

  /**
   * Older writers leave out the group around the element: these are the format's rules for them.
   */
  private Reader element(ColumnIO items, LogicalType type) {
    return adding(
        items instanceof GroupColumnIO wrapper
                && wrapper.getChildrenCount() == 1
                && !items.getName().equals("array")
                && !items.getName().endsWith("_tuple")
            ? reader(wrapper.getChild(0), type)
            : single(items, type));
  }

  private Reader entry(GroupColumnIO entry, MapType type) {
    Reader key = reader(entry.getChild(0), type.getKeyType());
    Reader value = reader(entry.getChild(1), type.getValueType());
    return into -> {
      key.read(into.addChild());
      value.read(into.addChild());
    };
  }

  private static Reader adding(Reader element) {
    return into -> element.read(into.addChild());
  }

  private Reader fields(GroupColumnIO group, Wanted wanted) {
    int[] slots = wanted.stored();
    Reader[] fields = new Reader[slots.length];
    Arrays.setAll(
        fields,
        i -> reader(group.getChild(wanted.positions().get(slots[i])), wanted.type(slots[i])));
    int width = wanted.size();
    return into -> {
      into.setChildren(width);
      for (int i = 0; i < slots.length; i++) {
        fields[i].read(into.child(slots[i]));
      }
    };
  }

  /** The first column below a group tells whether the group is there. */
  private Reader optional(ColumnIO group, Supplier<Reader> content) {
    int first = columns.size();
    Reader reader = content.get();
    int end = columns.size();
    int defined = schema.getMaxDefinitionLevel(group.getFieldPath());
    return into -> {
      if (first < end && readers[first].getCurrentDefinitionLevel() >= defined) {
        reader.read(into);
      } else {
        pass(first, end);
      }
    };
  }

  private Reader repeated(ColumnIO items, Supplier<Reader> item) {
    int first = columns.size();
    Reader reader = item.get();
    int end = columns.size();
    if (first == end) {
      throw new Misfit(name(items) + " has none of the fields that the table names");
    }
    int defined = schema.getMaxDefinitionLevel(items.getFieldPath());
    int repeats = schema.getMaxRepetitionLevel(items.getFieldPath());
    return into -> {
      into.setChildren(0);
      if (readers[first].getCurrentDefinitionLevel() < defined) {
        pass(first, end);
        return;
      }
      do {
        reader.read(into);
      } while (readers[first].getCurrentRepetitionLevel() == repeats);
    };
  }

  private Reader leaf(PrimitiveColumnIO leaf, LogicalType type) {
    ColumnDescriptor column = leaf.getColumnDescriptor();
    ParquetValues values = ParquetValues.of(column.getPrimitiveType(), times);
    BiConsumer<ColumnReader, Value> decoder = values.decoder();
    Consumer<Value> retyping = Retyping.of(name(leaf), values.type(), type);
    int index = columns.size();
    columns.add(column);
    int defined = column.getMaxDefinitionLevel();
    return into -> {
      ColumnReader reader = readers[index];
      if (reader.getCurrentDefinitionLevel() == defined) {
        decoder.accept(reader, into);
        retyping.accept(into);
      }
      reader.consume();
    };
  }

  private void pass(int first, int end) {
    for (int i = first; i < end; i++) {
      readers[i].consume();
    }
  }

  private static Wanted byName(GroupColumnIO group, RowType type) {
    return Wanted.byName(
        type, group.getType().asGroupType().getFields().stream().map(Type::getName).toList());
  }

  private static Misfit misfit(ColumnIO stored, LogicalType type) {
    return new Misfit(name(stored), "'" + stored.getType() + "'", type);
  }

  private static String name(ColumnIO stored) {
    return String.join(".", stored.getFieldPath());
  }

  /** The library makes up for the faults of some writers. */
  private static VersionParser.@Nullable ParsedVersion writer(@Nullable String createdBy) {
    try {
      return createdBy == null ? null : VersionParser.parse(createdBy);
    } catch (VersionParser.VersionParseException e) {
      return null;
    }
  }
}
