package io.hiveingestion.runtime.batch;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hiveingestion.crds.spec.TableName;
import io.hiveingestion.crds.status.Counts;
import io.hiveingestion.runtime.hive.PartitionValues;
import io.hiveingestion.runtime.job.Launch;
import io.hiveingestion.runtime.job.TableSink;
import io.hiveingestion.runtime.row.Rejection;
import io.hiveingestion.runtime.row.Value;
import io.hiveingestion.runtime.transform.RowPath;
import io.hiveingestion.runtime.write.StagedFile;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.record.TimestampType;
import org.jspecify.annotations.Nullable;

/**
 * Where a run's rows end. Any number of threads read and transform, but they take turns at one set
 * of open files, so the files are as few and as large at any parallelism.
 */
final class BatchOutput {
  private static final int ROWS_PER_TURN = 1024;
  private static final int BYTES_PER_TURN = 4 << 20;

  /**
   * Where a record came from. The position is its line's offset in the file, or its row's number.
   */
  record Origin(String table, String file, long position) {}

  /** A type's children, which Flink would list anew each time. */
  private record Shape(List<Shape> children) {
    static Shape of(LogicalType type) {
      return new Shape(type.getChildren().stream().map(Shape::of).toList());
    }
  }

  private final Launch launch;
  private final long epoch;
  private final long scheduledMillis;
  private final TableSink files;
  private final Set<Origin> unreadable = new HashSet<>();
  private final Set<TableName> tablesRead = ConcurrentHashMap.newKeySet();
  private final LongAdder scanned = new LongAdder();
  private Counts counts = Counts.NONE;
  private String firstRejection = "";

  BatchOutput(Launch launch, long epoch, Instant scheduledTime) {
    this.launch = launch;
    this.epoch = epoch;
    this.scheduledMillis = scheduledTime.toEpochMilli();
    this.files = new TableSink(launch, epoch, 1);
  }

  /** A line that a query reads twice is still one dead letter. */
  synchronized void unreadable(Origin origin, byte @Nullable [] line, Rejection rejection) {
    if (unreadable.add(origin)) {
      deadLetter(origin, line, rejection);
    }
  }

  synchronized void deadLetter(Origin origin, byte @Nullable [] line, Rejection rejection) {
    firstRejection = counts.deadLetters() == 0 ? rejection.getMessage() : firstRejection;
    counts = counts.plus(new Counts(1, 0, 0, 0, 1, 0, 0, 0));
    files.deadLetter(
        new ConsumerRecord<>(
            origin.table(),
            0,
            origin.position(),
            ConsumerRecord.NO_TIMESTAMP,
            TimestampType.NO_TIMESTAMP_TYPE,
            -1,
            -1,
            UTF_8.encode(origin.file()),
            line == null ? null : ByteBuffer.wrap(line),
            new RecordHeaders(),
            Optional.empty()),
        rejection);
  }

  synchronized Counts counts() {
    return counts;
  }

  /**
   * A query may read for long before it gives a row, so here the records are those read from
   * tables.
   */
  synchronized Counts progress() {
    return counts.plus(new Counts(scanned.sum() - counts.records(), 0, 0, 0, 0, 0, 0, 0));
  }

  void reads(TableName table) {
    tablesRead.add(table);
  }

  boolean hasRead(TableName table) {
    return tablesRead.contains(table);
  }

  void countScanned(int rows) {
    scanned.add(rows);
  }

  synchronized String firstRejection() {
    return firstRejection;
  }

  synchronized List<StagedFile> flush() {
    return files.flush();
  }

  /** One thread's row path, which keeps copies of its rows until its turn. */
  final class Worker implements RowPath.Sink, AutoCloseable {
    private final Shape type = Shape.of(launch.plan().outputType());
    private final TableSink checker = new TableSink(launch, epoch, 1);
    private final Value rows = new Value();
    private final List<PartitionValues> partitions = new ArrayList<>();
    private final RowPath path;
    private Counts reported = Counts.NONE;
    private int records;
    private long bytes;
    private byte[] texts = new byte[1024];
    private int textsUsed;

    Worker() {
      path = new RowPath(launch.plan(), this);
      rows.setChildren(0);
    }

    /**
     * Takes an array of one source row, or throws a {@link Rejection}. Without a column of its own,
     * its event time is the scheduled one.
     */
    void accept(Value sourceRows) {
      path.accept(sourceRows, scheduledMillis);
      if (++records == ROWS_PER_TURN || bytes > BYTES_PER_TURN) {
        takeTurn();
      }
    }

    @Override
    public void check(PartitionValues partition, Value row) {
      checker.check(partition, row);
    }

    @Override
    public void row(PartitionValues partition, Value row) {
      partitions.add(partition);
      copy(type, row, rows.addChild());
    }

    void takeTurn() {
      synchronized (BatchOutput.this) {
        for (int i = 0; i < rows.size(); i++) {
          files.row(partitions.get(i), rows.child(i));
        }
        counts = counts.plus(path.counts().minus(reported));
      }
      reported = path.counts();
      rows.setChildren(0);
      partitions.clear();
      records = 0;
      bytes = 0;
      textsUsed = 0;
    }

    @Override
    public void close() {
      path.close();
      checker.close();
    }

    private void copy(Shape shape, Value from, Value into) {
      if (from.isNull()) {
        return;
      }
      List<Shape> children = shape.children();
      if (!children.isEmpty()) {
        into.setChildren(from.size());
        bytes += (long) Long.BYTES * from.size();
        for (int i = 0; i < from.size(); i++) {
          copy(children.get(i % children.size()), from.child(i), into.child(i));
        }
      } else if (from.size() > 0) {
        if (from.size() > texts.length - textsUsed) {
          texts = new byte[Math.max(from.size(), Math.min(2 * texts.length, BYTES_PER_TURN))];
          textsUsed = 0;
        }
        System.arraycopy(from.bytes(), from.offset(), texts, textsUsed, from.size());
        into.setBytes(texts, textsUsed, from.size());
        textsUsed += from.size();
        bytes += from.size();
      } else {
        into.setTimestamp(from.number(), from.nanos());
      }
    }
  }
}
