package io.hiveingestion.runtime.write.rows;

import io.hiveingestion.runtime.hive.FileLayout;
import java.util.List;
import org.apache.avro.JsonProperties;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.flink.table.types.logical.ArrayType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.MapType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;

/**
 * The Avro schema that Hive derives for a table that declares none. Readers match records by name,
 * so they are named as Hive names them.
 */
final class DerivedSchema {
  private int records;

  private DerivedSchema() {}

  static Schema of(RowType columns, FileLayout layout) {
    return Schema.createRecord(
        layout.properties().getOrDefault("avro.schema.name", "baseRecord"),
        null,
        layout.properties().get("avro.schema.namespace"),
        false,
        new DerivedSchema().fields(columns));
  }

  private List<Schema.Field> fields(RowType type) {
    return type.getFields().stream()
        .map(field ->
            new Schema.Field(
                field.getName(), nullable(field.getType()), null, JsonProperties.NULL_VALUE))
        .toList();
  }

  private Schema nullable(LogicalType type) {
    return Schema.createUnion(Schema.create(Schema.Type.NULL), present(type));
  }

  private Schema present(LogicalType type) {
    return switch (type.getTypeRoot()) {
      case CHAR, VARCHAR -> Schema.create(Schema.Type.STRING);
      case VARBINARY -> Schema.create(Schema.Type.BYTES);
      case BOOLEAN -> Schema.create(Schema.Type.BOOLEAN);
      case TINYINT, SMALLINT, INTEGER -> Schema.create(Schema.Type.INT);
      case BIGINT -> Schema.create(Schema.Type.LONG);
      case FLOAT -> Schema.create(Schema.Type.FLOAT);
      case DOUBLE -> Schema.create(Schema.Type.DOUBLE);
      case DATE -> LogicalTypes.date().addToSchema(Schema.create(Schema.Type.INT));
      case TIMESTAMP_WITHOUT_TIME_ZONE ->
          LogicalTypes.timestampMillis().addToSchema(Schema.create(Schema.Type.LONG));
      case DECIMAL ->
          LogicalTypes.decimal(
                  LogicalTypeChecks.getPrecision(type), LogicalTypeChecks.getScale(type))
              .addToSchema(Schema.create(Schema.Type.BYTES));
      case ARRAY -> Schema.createArray(nullable(((ArrayType) type).getElementType()));
      case MAP -> Schema.createMap(nullable(((MapType) type).getValueType()));
      case ROW -> {
        List<Schema.Field> fields = fields((RowType) type);
        yield Schema.createRecord("record_" + records++, null, null, false, fields);
      }
      default -> throw new IllegalArgumentException(type + " is not a type of Hive's");
    };
  }
}
