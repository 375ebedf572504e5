package io.hiveingestion.runtime.hive.read;

import io.hiveingestion.runtime.row.Value;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.HadoopReadOptions;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.util.HadoopInputFile;

/**
 * The row groups of a Parquet file whose middle lies in the split. Only wanted columns are read.
 */
final class ParquetRows implements FileRows {
  private final ParquetFileReader file;
  private final ParquetAssembler assembler;
  private long position = -1;
  private long leftInGroup;

  ParquetRows(TableSplit split, Wanted wanted, Configuration hadoop) throws IOException {
    file =
        ParquetFileReader.open(
            HadoopInputFile.fromPath(new Path(split.path()), hadoop),
            HadoopReadOptions.builder(hadoop)
                .withRange(split.start(), split.start() + split.length())
                .usePageChecksumVerification(true)
                .withUseHadoopVectoredIo(false)
                .build());
    try {
      assembler =
          new ParquetAssembler(
              file.getFileMetaData(), wanted, split.layout().isSet("parquet.column.index.access"));
      file.setRequestedSchema(assembler.columns());
    } catch (RuntimeException e) {
      file.close();
      throw e;
    }
  }

  @Override
  public boolean next(Value row) throws IOException {
    while (leftInGroup == 0) {
      PageReadStore group = file.readNextRowGroup();
      if (group == null) {
        return false;
      }
      leftInGroup = group.getRowCount();
      position = group.getRowIndexOffset().orElse(position + 1) - 1;
      assembler.start(group);
    }
    leftInGroup--;
    position++;
    assembler.read(row);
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
}
