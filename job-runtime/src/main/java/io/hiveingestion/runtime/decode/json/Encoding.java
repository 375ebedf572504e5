package io.hiveingestion.runtime.decode.json;

import io.hiveingestion.runtime.decode.TextConverter;
import java.time.ZoneId;
import org.apache.flink.table.types.logical.LogicalType;
import org.jspecify.annotations.Nullable;

/** How a producer writes simple values in JSON, at one place in its records. */
@FunctionalInterface
public interface Encoding {
  Encoding PLAIN =
      (type, timeFormat, zone) -> JsonReader.of(TextConverter.to(type, timeFormat, zone));

  JsonReader reader(LogicalType type, @Nullable String timeFormat, ZoneId zone);

  default Encoding ofField(String name) {
    return this;
  }

  /** Of an array's elements, or a map's values. */
  default Encoding ofElements() {
    return this;
  }
}
