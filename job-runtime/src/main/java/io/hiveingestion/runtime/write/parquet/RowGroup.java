package io.hiveingestion.runtime.write.parquet;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import java.io.IOException;
import java.util.Map;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.schema.MessageType;

/** Rows that are held in memory, column by column, until they are written. */
final class RowGroup {
  private static final int BYTES_PER_EMPTY_COLUMN = 1500;

  final ColumnBuffer[] columns;
  long rows;

  private final MessageType schema;
  private final MemoryUse memory = new MemoryUse();
  private final PageSpace space = new PageSpace(memory);
  private final ColumnChunkPageWriteStore pages;

  /** Makes one thread's row groups, which share a compressor and what they learn of the columns. */
  static final class Series {
    private final MessageType schema;
    private final SnappyPages compressor = new SnappyPages();
    private final Map<ColumnDescriptor, DictionaryTrials> trials;

    Series(MessageType schema) {
      this.schema = schema;
      this.trials = Maps.toMap(schema.getColumns(), column -> new DictionaryTrials());
    }

    RowGroup next() {
      return new RowGroup(this);
    }
  }

  private RowGroup(Series series) {
    schema = series.schema;
    pages =
        new ColumnChunkPageWriteStore(
            series.compressor, schema, space, ParquetFiles.LONGEST_BOUND, true);
    columns =
        schema.getColumns().stream()
            .map(column ->
                new ColumnBuffer(
                    column,
                    pages.getPageWriter(column),
                    memory,
                    requireNonNull(series.trials.get(column))))
            .toArray(ColumnBuffer[]::new);
  }

  long memory() {
    return memory.bytes() + (long) BYTES_PER_EMPTY_COLUMN * columns.length;
  }

  /** Less the pages that are still filling. */
  long encodedBytes() {
    return schema.getColumns().stream()
        .mapToLong(column -> pages.getPageWriter(column).getMemSize())
        .sum();
  }

  void writeTo(ParquetFileWriter file) throws IOException {
    for (ColumnBuffer column : columns) {
      column.finish();
    }
    file.startBlock(rows);
    pages.flushToFileWriter(file);
    file.endBlock();
    space.releaseAll();
  }
}
