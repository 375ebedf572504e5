package io.hiveingestion.runtime.write.orc;

import io.hiveingestion.runtime.hive.FileLayout;
import io.hiveingestion.runtime.hive.OrcSettings;
import io.hiveingestion.runtime.write.MergedFile;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.StripeInformation;
import org.apache.orc.StripeStatistics;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.apache.orc.impl.WriterImpl;
import org.apache.parquet.io.InputFile;

/**
 * ORC with the model's columns. A large file's stripes are copied as they are. Small files are
 * encoded again, into large stripes.
 */
public final class MergedOrc implements MergedFile {

  private final long leastCopied;
  private final TypeDescription schema;
  private final OrcFile.WriterOptions options;
  private final Writer output;
  private final VectorizedRowBatch batch;
  private long unwrittenBytes;

  /** A file is large from so many bytes on. */
  public MergedOrc(OutputStream out, InputFile model, FileLayout layout, long leastCopied)
      throws IOException {
    this.leastCopied = leastCopied;
    try (OrcInput in = new OrcInput(model)) {
      schema = in.reader().getSchema();
    }
    OrcSettings settings = new OrcSettings(layout.properties(), schema);
    options = settings.options();
    output = settings.begin(out, Long.MAX_VALUE);
    batch = schema.createRowBatch();
  }

  @Override
  public boolean add(InputFile input) throws IOException {
    try (OrcInput in = new OrcInput(input)) {
      Reader file = in.reader();
      if (!hasColumnsOf(file.getSchema())) {
        return false;
      }
      int stripes = output.getStripes().size();
      if (input.getLength() >= leastCopied && isEncodedAlike(file)) {
        copyStripes(file, in);
      } else {
        encodeAgain(file);
      }
      unwrittenBytes =
          output.getStripes().size() > stripes ? 0 : unwrittenBytes + file.getContentLength();
      return true;
    }
  }

  @Override
  public long buffered() {
    return unwrittenBytes;
  }

  @Override
  public void finish() throws IOException {
    output.close();
  }

  private boolean hasColumnsOf(TypeDescription stored) {
    return IntStream.range(0, stored.getChildren().size())
        .allMatch(i -> {
          int ours = schema.getFieldNames().indexOf(stored.getFieldNames().get(i));
          return ours >= 0 && schema.getChildren().get(ours).equals(stored.getChildren().get(i));
        });
  }

  /** These are told once, in the file's footer, for all its stripes. */
  private boolean isEncodedAlike(Reader file) {
    return file.getSchema().equals(schema)
        && file.getCompressionKind() == options.getCompress()
        && file.getFileVersion() == options.getVersion()
        && file.getWriterVersion() == options.getWriterVersion()
        && file.getRowIndexStride() == (options.isBuildIndex() ? options.getRowIndexStride() : 0)
        && file.getCompressionSize() <= bufferSize();
  }

  private int bufferSize() {
    return options.isEnforceBufferSize()
        ? options.getBufferSize()
        : WriterImpl.getEstimatedBufferSize(
            options.getStripeSize(), schema.getMaximumId() + 1, options.getBufferSize());
  }

  private void copyStripes(Reader file, OrcInput in) throws IOException {
    List<StripeStatistics> statistics = file.getStripeStatistics();
    for (StripeInformation stripe : file.getStripes()) {
      byte[] bytes = new byte[Math.toIntExact(stripe.getLength())];
      in.readFully(stripe.getOffset(), bytes);
      output.appendStripe(
          bytes,
          0,
          bytes.length,
          stripe,
          new StripeStatistics[] {statistics.get((int) stripe.getStripeId())});
    }
  }

  /** A column that the file lacks is read as NULL. */
  private void encodeAgain(Reader file) throws IOException {
    try (RecordReader rows = file.rows(file.options().schema(schema))) {
      while (rows.nextBatch(batch)) {
        output.addRowBatch(batch);
      }
    }
  }
}
