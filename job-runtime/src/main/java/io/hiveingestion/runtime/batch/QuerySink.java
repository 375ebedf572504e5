package io.hiveingestion.runtime.batch;

import io.hiveingestion.runtime.row.Rejection;
import io.hiveingestion.runtime.row.Value;
import io.hiveingestion.runtime.transform.FlinkValues;
import java.util.UUID;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.RowType;

/** Sends a query's rows down the row path. */
@SuppressWarnings("deprecation") // The newer sinks bring a committer of their own.
final class QuerySink
    extends org.apache.flink.streaming.api.functions.sink.RichSinkFunction<RowData> {
  private final UUID key;
  private final RowType type;
  private transient FlinkValues.FromFlink converter;
  private transient Value sourceRows;
  private transient BatchOutput.Worker worker;
  private transient long position;

  QuerySink(UUID key, RowType type) {
    this.key = key;
    this.type = type;
  }

  @Override
  public void open(OpenContext context) {
    converter = FlinkValues.fromFlink(type);
    sourceRows = new Value();
    sourceRows.setChildren(1);
    worker = QueryScan.output(key).new Worker();
  }

  @Override
  public void invoke(RowData row, Context context) {
    converter.convert(row, sourceRows.child(0));
    try {
      worker.accept(sourceRows);
    } catch (Rejection rejection) {
      QueryScan.output(key)
          .deadLetter(
              new BatchOutput.Origin("query", "", position),
              RowText.of(type, sourceRows.child(0)),
              rejection);
    }
    position++;
  }

  @Override
  public void finish() {
    worker.takeTurn();
  }

  @Override
  public void close() {
    if (worker != null) {
      worker.close();
    }
  }
}
