package io.hiveingestion.runtime.transform;

import io.hiveingestion.crds.status.Counts;
import io.hiveingestion.runtime.hive.PartitionValues;
import io.hiveingestion.runtime.plan.Plan;
import io.hiveingestion.runtime.row.Rejection;
import io.hiveingestion.runtime.row.Value;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/**
 * The path of a record from its bytes to its partition, in plain Java and in one thread. A record
 * is all or nothing: no row leaves before all of the record's rows have passed.
 */
public final class RecordPath {
  public static final long NO_EVENT_TIME = Long.MIN_VALUE;

  /** Where records end. A row is good only during the call. */
  public interface Sink {
    void row(PartitionValues partition, Value row);

    void deadLetter(ConsumerRecord<ByteBuffer, ByteBuffer> record, Rejection rejection);
  }

  private final Sink sink;
  private final RecordDecoder decoder;
  private final EventTime eventTime;
  private final Projection projection;
  private final Partitioner partitioner;
  private final int width;
  private final List<OutputRow> output = new ArrayList<>();

  private long records;
  private long rows;
  private long filtered;
  private long control;
  private long deadLetters;
  private long nulledPartitionValues;

  public RecordPath(Plan plan, Sink sink) {
    this.sink = sink;
    this.decoder = new RecordDecoder(plan);
    this.eventTime = new EventTime(plan);
    this.projection = new Projection(plan);
    this.partitioner = new Partitioner(plan.partitionColumns());
    this.width = plan.outputColumns().size();
  }

  /** Returns the record's event time in epoch milliseconds, or {@link #NO_EVENT_TIME}. */
  public long accept(ConsumerRecord<ByteBuffer, ByteBuffer> record) {
    records++;
    int selected;
    try {
      Value decoded = decoder.decode(record);
      if (decoded.size() == 0) {
        control++;
        return NO_EVENT_TIME;
      }
      selected = select(decoded, record.timestamp());
    } catch (Rejection rejection) {
      deadLetters++;
      sink.deadLetter(record, rejection);
      return NO_EVENT_TIME;
    }
    for (int i = 0; i < selected; i++) {
      OutputRow row = output.get(i);
      nulledPartitionValues += row.target.nullsAValue() ? 1 : 0;
      sink.row(row.target.partition(), row.columns);
    }
    rows += selected;
    filtered += selected == 0 ? 1 : 0;
    return eventTime.epochMillis;
  }

  /** What has become of all records so far. */
  public Counts counts() {
    return new Counts(records, rows, filtered, control, deadLetters, 0, nulledPartitionValues);
  }

  private int select(Value decoded, long kafkaTimestamp) {
    int selected = 0;
    for (int i = 0; i < decoded.size(); i++) {
      if (selected == output.size()) {
        output.add(new OutputRow(width));
      }
      OutputRow row = output.get(selected);
      eventTime.read(decoded.child(i), kafkaTimestamp);
      if (projection.apply(decoded.child(i), row)) {
        row.target = partitioner.find(eventTime.wallMillis, row.columns);
        selected++;
      }
    }
    return selected;
  }
}
