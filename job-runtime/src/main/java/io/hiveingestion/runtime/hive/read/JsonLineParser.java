package io.hiveingestion.runtime.hive.read;

import com.google.common.base.Suppliers;
import io.hiveingestion.runtime.decode.TextConverter;
import io.hiveingestion.runtime.decode.json.JsonDecoder;
import io.hiveingestion.runtime.hive.FileLayout;
import io.hiveingestion.runtime.row.Rejection;
import io.hiveingestion.runtime.row.Value;
import java.time.ZoneOffset;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.BinaryComparable;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/**
 * Reads JSON lines by the rules of the {@code json} format, which is far quicker than the SerDes,
 * and rounds or wraps nothing.
 */
final class JsonLineParser implements RecordParser {
  /** These give a line a meaning that only the SerDe knows. */
  private static final Pattern OWN_RULES =
      Pattern.compile(
          "mapping\\..*|dots\\.in\\.keys|explicit\\.null|case\\.insensitive|timestamp\\.formats");

  private final TextConverter json;
  private final @Nullable Supplier<RecordParser> lenient;

  private JsonLineParser(Wanted wanted, @Nullable Supplier<RecordParser> lenient) {
    this.json = JsonDecoder.converterTo(wanted.columns(), ZoneOffset.UTC);
    this.lenient = lenient;
  }

  static RecordParser of(FileLayout layout, Wanted wanted, Configuration hadoop) {
    Supplier<RecordParser> serde = Suppliers.memoize(() -> new SerdeParser(layout, wanted, hadoop));
    if (layout.properties().keySet().stream().anyMatch(OWN_RULES.asMatchPredicate())
        || hasBytes(wanted.columns())) {
      return serde.get();
    }
    return new JsonLineParser(wanted, layout.kind() == FileLayout.Kind.OPENX_JSON ? serde : null);
  }

  @Override
  public void parse(Writable record, Value row) {
    BinaryComparable line = (BinaryComparable) record;
    int width = row.size();
    row.setNull();
    try {
      json.convert(line.getBytes(), 0, line.getLength(), row);
    } catch (Rejection rejection) {
      row.setChildren(width);
      if (rejection.code() != Rejection.Code.MALFORMED || !readsLeniently(record, row)) {
        throw rejection;
      }
    }
    if (row.isNull()) {
      row.setChildren(width);
      throw new Rejection(Rejection.Code.NOT_A_RECORD, "The line holds no JSON object. Remove it.");
    }
  }

  /** OpenX also takes what is nearly JSON, such as keys without quotes. */
  private boolean readsLeniently(Writable record, Value row) {
    BinaryComparable line = (BinaryComparable) record;
    if (lenient == null) {
      return false;
    }
    try {
      TextConverter.requireUtf8(line.getBytes(), 0, line.getLength());
      lenient.get().parse(record, row);
      return true;
    } catch (Rejection rejection) {
      return false;
    }
  }

  private static boolean hasBytes(LogicalType type) {
    return type.is(LogicalTypeRoot.VARBINARY)
        || type.getChildren().stream().anyMatch(JsonLineParser::hasBytes);
  }
}
