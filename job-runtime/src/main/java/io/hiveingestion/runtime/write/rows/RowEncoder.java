package io.hiveingestion.runtime.write.rows;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hiveingestion.runtime.row.Rejection;
import io.hiveingestion.runtime.row.Value;
import java.io.IOException;
import org.apache.hadoop.hive.serde2.ByteStream;

/**
 * Appends a value of the table's type, or throws a {@link Rejection} if the format cannot hold it.
 */
@FunctionalInterface
interface RowEncoder {
  void encode(Value value, ByteStream.Output out) throws IOException;

  /** Names the column or field in a rejection. */
  default RowEncoder in(String name) {
    return (value, out) -> {
      try {
        encode(value, out);
      } catch (Rejection rejection) {
        throw rejection.in(name);
      }
    };
  }

  static void write(String text, ByteStream.Output out) {
    byte[] bytes = text.getBytes(UTF_8);
    out.write(bytes, 0, bytes.length);
  }
}
