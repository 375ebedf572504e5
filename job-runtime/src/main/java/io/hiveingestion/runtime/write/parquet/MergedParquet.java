package io.hiveingestion.runtime.write.parquet;

import io.hiveingestion.runtime.write.MergedFile;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.function.Consumer;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReaderImpl;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.hadoop.CodecFactory;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.SeekableInputStream;
import org.apache.parquet.io.api.PrimitiveConverter;
import org.apache.parquet.schema.MessageType;

/**
 * Parquet with the model's columns. A large file's row groups are copied as they are. Small files
 * are encoded again, into large row groups: column by column and as stored, so that no value can
 * change.
 */
public final class MergedParquet implements MergedFile {
  private static final long LARGEST_ROW_GROUP =
      Math.min(128L << 20, Runtime.getRuntime().maxMemory() / 12);
  private static final PrimitiveConverter UNUSED = new PrimitiveConverter() {};

  private final long leastCopied;
  private final MessageType schema;
  private final ParquetFileWriter output;
  private final RowGroup.Series groups;
  private RowGroup group;

  /** A file is large from so many bytes on. */
  public MergedParquet(OutputStream out, InputFile model, long leastCopied) throws IOException {
    this.leastCopied = leastCopied;
    try (ParquetFileReader file = open(model)) {
      schema = ParquetTypes.inClassicOrder(file.getFileMetaData().getSchema());
    }
    output = ParquetFiles.begin(out, schema);
    groups = new RowGroup.Series(schema);
    group = groups.next();
  }

  @Override
  public boolean add(InputFile input) throws IOException {
    try (ParquetFileReader file = open(input)) {
      MessageType columns = file.getFileMetaData().getSchema();
      if (!schema.getFields().containsAll(ParquetTypes.inClassicOrder(columns).getFields())) {
        return false;
      }
      if (input.getLength() >= leastCopied && columns.equals(schema)) {
        copyGroups(input, file);
      } else {
        encodeAgain(file, columns);
      }
      return true;
    }
  }

  @Override
  public long buffered() {
    return group.encodedBytes();
  }

  @Override
  public void finish() throws IOException {
    writeGroup();
    ParquetFiles.end(output);
  }

  private void copyGroups(InputFile input, ParquetFileReader file) throws IOException {
    try (SeekableInputStream in = input.newStream()) {
      for (BlockMetaData stored : file.getRowGroups()) {
        output.startBlock(stored.getRowCount());
        for (ColumnChunkMetaData chunk : stored.getColumns()) {
          output.appendColumnChunk(
              schema.getColumnDescription(chunk.getPath().toArray()),
              in,
              chunk,
              null,
              file.readColumnIndex(chunk),
              file.readOffsetIndex(chunk));
        }
        output.endBlock();
      }
    }
  }

  private void encodeAgain(ParquetFileReader file, MessageType stored) throws IOException {
    List<ColumnDescriptor> columns = schema.getColumns();
    for (PageReadStore pages = file.readNextRowGroup();
        pages != null;
        pages = file.readNextRowGroup()) {
      for (int i = 0; i < columns.size(); i++) {
        ColumnDescriptor column = columns.get(i);
        if (stored.containsField(column.getPath()[0])) {
          copyValues(column, pages, group.columns[i]);
        } else {
          for (long row = 0; row < pages.getRowCount(); row++) {
            group.columns[i].add(0, 0);
          }
        }
      }
      group.rows += pages.getRowCount();
      if (group.memory() > LARGEST_ROW_GROUP) {
        writeGroup();
      }
    }
  }

  private static void copyValues(ColumnDescriptor column, PageReadStore pages, ColumnBuffer into) {
    ColumnReader from = new ColumnReaderImpl(column, pages.getPageReader(column), UNUSED, null);
    Consumer<PlainValues> value =
        switch (column.getPrimitiveType().getPrimitiveTypeName()) {
          case BOOLEAN -> values -> values.addInt(from.getBoolean() ? 1 : 0);
          case INT32 -> values -> values.addInt(from.getInteger());
          case INT64 -> values -> values.addLong(from.getLong());
          case FLOAT -> values -> values.addInt(Float.floatToRawIntBits(from.getFloat()));
          case DOUBLE -> values -> values.addLong(Double.doubleToRawLongBits(from.getDouble()));
          case INT96, FIXED_LEN_BYTE_ARRAY ->
              values -> values.addBytes(from.getBinary().toByteBuffer());
          case BINARY ->
              values -> {
                byte[] bytes = from.getBinary().getBytesUnsafe();
                values.addWithLength(bytes, 0, bytes.length);
              };
        };
    for (long left = pages.getPageReader(column).getTotalValueCount(); left > 0; left--) {
      PlainValues values =
          into.add(from.getCurrentRepetitionLevel(), from.getCurrentDefinitionLevel());
      if (from.getCurrentDefinitionLevel() == column.getMaxDefinitionLevel()) {
        value.accept(values);
      }
      from.consume();
    }
  }

  private void writeGroup() throws IOException {
    if (group.rows > 0) {
      group.writeTo(output);
      group = groups.next();
    }
  }

  private static ParquetFileReader open(InputFile file) throws IOException {
    return ParquetFileReader.open(
        file,
        ParquetReadOptions.builder(new PlainParquetConfiguration())
            .withCodecFactory(new CodecFactory(new PlainParquetConfiguration(), 0))
            .usePageChecksumVerification(true)
            .withUseHadoopVectoredIo(false)
            .build());
  }
}
