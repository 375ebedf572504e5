package io.hiveingestion.runtime.write.rows;

import io.hiveingestion.runtime.row.Value;
import io.hiveingestion.runtime.row.WallClock;
import io.hiveingestion.runtime.write.FileFormat;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.ZoneId;
import org.apache.flink.table.types.logical.RowType;
import org.apache.hadoop.hive.serde2.ByteStream;

/** A format that stores row after row, and that cannot hold every value. */
abstract class RowFormat implements FileFormat {
  private final Conformer conformer;
  private final RowEncoder encoder;
  private final Value conformed = new Value();
  private final ByteStream.Output encoded = new ByteStream.Output();

  RowFormat(RowType rows, RowType table, ZoneId zone, RowEncoder encoder) {
    this.conformer = Conformer.of(rows, table, new WallClock(zone));
    this.encoder = encoder;
  }

  @Override
  public final void check(Value row) {
    encode(row);
  }

  /** The result is good until the next call. */
  final ByteStream.Output encode(Value row) {
    conformer.copy(row, conformed);
    encoded.reset();
    try {
      encoder.encode(conformed, encoded);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return encoded;
  }
}
