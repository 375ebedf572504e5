package io.hiveingestion.runtime.hive.read;

import io.hiveingestion.runtime.row.Value;
import java.io.IOException;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/** The records that a table's InputFormat finds, such as lines, less any header and footer. */
final class InputFormatRows implements FileRows {
  private final RecordReader<Object, Writable> reader;
  private final RecordParser parser;
  private final int header;
  private final int footer;

  /** The current record, and as many after it as the footer has. Each takes the oldest's place. */
  private final Object[] keys;

  private final Writable[] records;
  private long read;
  private int current;

  InputFormatRows(TableSplit split, RecordParser parser, Configuration hadoop) throws IOException {
    this.parser = parser;
    this.header = split.layout().headerLines();
    this.footer = split.layout().footerLines();
    JobConf job = new JobConf(hadoop);
    split.layout().serdeProperties().forEach((key, value) -> job.set((String) key, (String) value));
    @SuppressWarnings("unchecked") // Hive asks the same of every InputFormat.
    InputFormat<Object, Writable> format =
        instance(split.layout().inputFormat(), InputFormat.class, job);
    this.reader =
        format.getRecordReader(
            new FileSplit(new Path(split.path()), split.start(), split.length(), new String[0]),
            job,
            Reporter.NULL);
    this.keys = Stream.generate(reader::createKey).limit(footer + 1L).toArray();
    this.records = Stream.generate(reader::createValue).limit(footer + 1L).toArray(Writable[]::new);
  }

  static <T> T instance(String className, Class<T> kind, Configuration hadoop) {
    try {
      return ReflectionUtils.newInstance(hadoop.getClassByName(className).asSubclass(kind), hadoop);
    } catch (ClassNotFoundException | ClassCastException | LinkageError e) {
      throw new Misfit(
          "the %s %s is not on the class path. Add its jar, and those it needs, to the job's image."
              .formatted(kind.getSimpleName(), className));
    }
  }

  @Override
  public boolean next(Value row) throws IOException {
    do {
      if (!reader.next(keys[current], records[current])) {
        return false;
      }
      current = current == footer ? 0 : current + 1;
    } while (++read <= header + footer);
    parser.parse(records[current], row);
    return true;
  }

  @Override
  public long position() {
    return keys[current] instanceof LongWritable offset ? offset.get() : read - footer - 1;
  }

  @Override
  public byte @Nullable [] raw() {
    return records[current] instanceof Text line ? line.copyBytes() : null;
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
