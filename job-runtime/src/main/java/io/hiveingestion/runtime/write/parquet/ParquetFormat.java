package io.hiveingestion.runtime.write.parquet;

import io.hiveingestion.runtime.row.Value;
import io.hiveingestion.runtime.write.FileFormat;
import java.io.IOException;
import java.io.OutputStream;
import java.time.ZoneId;
import java.util.Map;
import org.apache.flink.table.types.logical.RowType;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.compression.CompressionCodecFactory.BytesInputCompressor;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.hadoop.CodecFactory;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.schema.MessageType;

/** Snappy Parquet, one row group to a file. */
public final class ParquetFormat implements FileFormat {
  /** Times are stored as the wall clock shows them, and these tell Hive not to shift them. */
  private static final Map<String, String> FOOTER =
      Map.of(
          "writer.time.zone",
          "UTC",
          "writer.date.proleptic",
          "true",
          "writer.zone.conversion.legacy",
          "false");

  private static final int LONGEST_BOUND = 64;
  private static final int BYTES_PER_EMPTY_COLUMN = 1500;

  private final MessageType schema;
  private final Shredder shredder;
  private final BytesInputCompressor compressor =
      new CodecFactory(new PlainParquetConfiguration(), ParquetProperties.DEFAULT_PAGE_SIZE)
          .getCompressor(CompressionCodecName.SNAPPY);

  public ParquetFormat(RowType rows, RowType table, ZoneId zone) {
    schema = ParquetTypes.schema(table);
    shredder = new Shredder(rows, table, zone);
  }

  @Override
  public String extension() {
    return ".snappy.parquet";
  }

  @Override
  public OpenFile open() {
    return new ParquetFile();
  }

  private final class ParquetFile implements OpenFile {
    private final MemoryUse memory = new MemoryUse();
    private final ColumnChunkPageWriteStore pages =
        new ColumnChunkPageWriteStore(
            compressor, schema, HeapByteBufferAllocator.getInstance(), LONGEST_BOUND, true);
    private final ColumnBuffer[] columns =
        schema.getColumns().stream()
            .map(column -> new ColumnBuffer(column, pages.getPageWriter(column), memory))
            .toArray(ColumnBuffer[]::new);
    private long rows;

    @Override
    public void add(Value row) {
      shredder.write(row, columns);
      rows++;
    }

    @Override
    public long memory() {
      return memory.bytes() + (long) BYTES_PER_EMPTY_COLUMN * columns.length;
    }

    @Override
    public void writeTo(OutputStream out) throws IOException {
      for (ColumnBuffer column : columns) {
        column.finish();
      }
      ParquetFileWriter file =
          new ParquetFileWriter(
              new StreamFile(out),
              schema,
              ParquetFileWriter.Mode.CREATE,
              Long.MAX_VALUE,
              0,
              LONGEST_BOUND,
              LONGEST_BOUND * 16,
              true);
      file.start();
      file.startBlock(rows);
      pages.flushToFileWriter(file);
      file.endBlock();
      file.end(FOOTER);
    }
  }
}
