package io.hiveingestion.runtime.batch;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hiveingestion.runtime.row.Value;
import io.hiveingestion.runtime.transform.FlinkValues;
import org.apache.flink.table.data.conversion.DataStructureConverters;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.utils.TypeConversions;

/** Shows a row that was never a line, for its dead letter. */
final class RowText {
  private RowText() {}

  static byte[] of(RowType type, Value row) {
    var converter =
        DataStructureConverters.getConverter(TypeConversions.fromLogicalToDataType(type));
    converter.open(RowText.class.getClassLoader());
    return String.valueOf(converter.toExternal(FlinkValues.toFlink(type).convert(row)))
        .getBytes(UTF_8);
  }
}
