package io.hiveingestion.runtime.hive.read;

import io.hiveingestion.runtime.hive.FileLayout;
import io.hiveingestion.runtime.hive.HiveTypes;
import io.hiveingestion.runtime.row.TypeParser;
import io.hiveingestion.runtime.row.Value;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.flink.table.types.logical.RowType;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.io.Text;

/** The parser of a text table's lines, for tests in other packages. */
public final class HiveText {
  private HiveText() {}

  public static Consumer<byte[]> parser() {
    RowType type =
        (RowType)
            TypeParser.parse(
                "ROW<id INT, note STRING, list ARRAY<DOUBLE>, days MAP<STRING,DATE>, geo ROW<a BYTES, b TIMESTAMP>>");
    FileLayout layout =
        new FileLayout(
            FileLayout.TEXT_INPUT,
            "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe",
            Map.of("escape.delim", "\\", "serialization.escape.crlf", "true"),
            type.getFields().stream()
                .map(field ->
                    new FieldSchema(field.getName(), HiveTypes.spell(field.getType()), null))
                .toList());
    RecordParser parser = new DelimitedParser(layout, Wanted.byName(type, type.getFieldNames()));
    return line -> {
      Value row = new Value();
      row.setChildren(type.getFieldCount());
      parser.parse(new Text(line), row);
    };
  }
}
