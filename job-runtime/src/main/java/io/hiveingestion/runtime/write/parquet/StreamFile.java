package io.hiveingestion.runtime.write.parquet;

import com.google.common.io.CountingOutputStream;
import java.io.OutputStream;
import org.apache.parquet.io.DelegatingPositionOutputStream;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;

/** Lets Parquet write to a stream that someone else opens and closes. */
record StreamFile(OutputStream out) implements OutputFile {
  @Override
  public PositionOutputStream create(long blockSizeHint) {
    CountingOutputStream counted = new CountingOutputStream(out);
    return new DelegatingPositionOutputStream(counted) {
      @Override
      public long getPos() {
        return counted.getCount();
      }

      @Override
      public void close() {}
    };
  }

  @Override
  public PositionOutputStream createOrOverwrite(long blockSizeHint) {
    return create(blockSizeHint);
  }

  @Override
  public boolean supportsBlockSize() {
    return false;
  }

  @Override
  public long defaultBlockSize() {
    return 0;
  }
}
