package io.hiveingestion.runtime.hive.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.hiveingestion.runtime.IngestionException;
import io.hiveingestion.runtime.hive.AvroSchemas;
import io.hiveingestion.runtime.row.Value;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.avro.AvroTypeException;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.file.SeekableInput;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericFixed;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.util.Utf8;
import org.apache.flink.table.types.logical.ArrayType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.MapType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** The blocks of an Avro file that start in the split. Its rows are numbered from there. */
final class AvroRows implements FileRows {
  /** Is given a NULL to fill. */
  private interface Reader {
    void read(Object datum, Value into);
  }

  private final Input input;
  private final DataFileReader<GenericRecord> file;
  private final StoredTimes times;
  private final Reader columns;
  private final long end;
  private @Nullable GenericRecord record;
  private long position = -1;

  /** The table's own schema, if it has one, brings defaults and aliases. */
  AvroRows(TableSplit split, Wanted wanted, @Nullable Schema ofTable, Configuration hadoop)
      throws IOException {
    Path path = new Path(split.path());
    FileSystem storage = path.getFileSystem(hadoop);
    input = new Input(storage.getFileStatus(path).getLen(), storage.open(path));
    end = split.start() + split.length();
    try {
      file = new DataFileReader<>(input, new GenericDatumReader<>(null, ofTable));
      times = new StoredTimes(file.getMetaString(StoredTimes.ZONE_KEY));
      columns = fields(requireNonNullElse(ofTable, file.getSchema()), wanted.columns());
      file.sync(split.start());
    } catch (IOException | RuntimeException e) {
      input.close();
      throw e;
    }
  }

  @Override
  public boolean next(Value row) throws IOException {
    if (!file.hasNext()) {
      // The library takes a file that was cut off for one that has ended.
      if (file.previousSync() < Math.min(end, input.length())) {
        throw new IOException("it ends within a block");
      }
      return false;
    }
    if (file.pastSync(end)) {
      return false;
    }
    try {
      record = file.next(record);
    } catch (AvroTypeException e) {
      throw new Misfit(IngestionException.deepestMessage(e));
    }
    position++;
    columns.read(record, row);
    return true;
  }

  @Override
  public long position() {
    return position;
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  private Reader nullable(String name, Schema stored, LogicalType type) {
    Reader reader = reader(name, AvroSchemas.withoutNull(stored), type);
    return (datum, into) -> {
      if (datum != null) {
        reader.read(datum, into);
      }
    };
  }

  private Reader reader(String name, Schema stored, LogicalType type) {
    if (stored.getType() == Schema.Type.RECORD && type instanceof RowType row) {
      return fields(stored, row);
    }
    if (stored.getType() == Schema.Type.ARRAY && type instanceof ArrayType array) {
      Reader element = nullable(name, stored.getElementType(), array.getElementType());
      return (datum, into) -> {
        into.setChildren(0);
        ((List<?>) datum).forEach(each -> element.read(each, into.addChild()));
      };
    }
    if (stored.getType() == Schema.Type.MAP && type instanceof MapType map) {
      Reader keys = reader(name, Schema.create(Schema.Type.STRING), map.getKeyType());
      Reader values = nullable(name, stored.getValueType(), map.getValueType());
      return (datum, into) -> {
        into.setChildren(0);
        ((Map<?, ?>) datum)
            .forEach((key, value) -> {
              keys.read(key, into.addChild());
              values.read(value, into.addChild());
            });
      };
    }
    String storedType = AvroSchemas.spell(stored);
    Consumer<Value> retyping = Retyping.of(name, storedType, type);
    Reader simple = simple(stored, storedType);
    return (datum, into) -> {
      simple.read(datum, into);
      retyping.accept(into);
    };
  }

  private Reader fields(Schema stored, RowType type) {
    Wanted wanted =
        Wanted.byName(type, stored.getFields().stream().map(Schema.Field::name).toList());
    List<Reader> fields = new ArrayList<>();
    for (int slot : wanted.stored()) {
      Schema.Field field = stored.getFields().get(wanted.positions().get(slot));
      Reader reader = nullable(wanted.name(slot), field.schema(), wanted.type(slot));
      fields.add(
          (datum, into) -> reader.read(((GenericRecord) datum).get(field.pos()), into.child(slot)));
    }
    return (datum, into) -> {
      into.setChildren(wanted.size());
      fields.forEach(field -> field.read(datum, into));
    };
  }

  private Reader simple(Schema stored, String storedType) {
    if (storedType.equals("timestamp")) {
      long perMilli = AvroSchemas.unitsPerMilli(stored);
      return (datum, into) -> times.set((Long) datum, perMilli, into);
    }
    if (storedType.startsWith("decimal")) {
      return (datum, into) -> ParquetValues.unscaled(bytes(datum), into);
    }
    return switch (stored.getType()) {
      case BOOLEAN -> (datum, into) -> into.setNumber((Boolean) datum ? 1 : 0);
      case INT, LONG -> (datum, into) -> into.setNumber(((Number) datum).longValue());
      case FLOAT, DOUBLE -> (datum, into) -> into.setReal(((Number) datum).doubleValue());
      default -> (datum, into) -> into.setBytesOrNull(bytes(datum));
    };
  }

  private static ByteBuffer bytes(Object datum) {
    if (datum instanceof Utf8 text) {
      return ByteBuffer.wrap(text.getBytes(), 0, text.getByteLength());
    }
    if (datum instanceof GenericFixed fixed) {
      return ByteBuffer.wrap(fixed.bytes());
    }
    return datum instanceof ByteBuffer bytes ? bytes : UTF_8.encode(datum.toString());
  }

  private record Input(long length, FSDataInputStream stream) implements SeekableInput {
    @Override
    public void seek(long position) throws IOException {
      stream.seek(position);
    }

    @Override
    public long tell() throws IOException {
      return stream.getPos();
    }

    @Override
    public int read(byte[] bytes, int offset, int count) throws IOException {
      return stream.read(bytes, offset, count);
    }

    @Override
    public void close() throws IOException {
      stream.close();
    }
  }
}
