package io.hiveingestion.runtime.join;

import io.hiveingestion.runtime.row.Rejection;
import io.hiveingestion.runtime.row.Value;
import java.util.List;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;

/** One thread's way into a shared dimension. Looking a key up allocates nothing. */
public final class Lookup implements AutoCloseable {
  private final KeyEncoder keys;
  private final ValueCodec codec;
  private final SharedDimension shared;
  private final Bytes key = new Bytes();
  private final Bytes row = new Bytes();

  /** Waits until the dimension is loaded. The types are those of the keys to be looked up. */
  public Lookup(DimensionSpec spec, List<LogicalType> keyTypes) {
    keys = new KeyEncoder(keyTypes);
    codec = new ValueCodec(new RowType(spec.columns()));
    shared = SharedDimension.acquire(spec);
  }

  /** Adds the rows that have the key to {@code matches}, in the order of the table's files. */
  public void find(Value keyColumns, Value matches) {
    Dimension dimension = shared.current();
    long last = keys.encode(keyColumns, key) ? dimension.find(key) : Dimension.NONE;
    if (last == Dimension.NONE) {
      return;
    }
    Pages pages = dimension.pages();
    long entry = last;
    do {
      entry = pages.link(entry);
      row.array = pages.page(entry);
      row.position = pages.keyEnd(entry);
      Value match = matches.addChild();
      codec.read(row, match);
      Rejection.unlessFewEnough(matches.size() - 1, match.size());
    } while (entry != last);
  }

  @Override
  public void close() {
    shared.release();
  }
}
