package io.hiveingestion.runtime.decode.avro;

import io.hiveingestion.runtime.row.Value;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.EncoderFactory;
import org.jspecify.annotations.Nullable;

/** The aliases and defaults that the spec's schema has for the records of a message's schema. */
final class Evolution {
  /** A field that the message lacks, with its default in Avro's encoding. */
  record Default(String name, Schema schema, Value bytes) {}

  private final Map<String, Schema> recordsByName = new HashMap<>();

  Evolution(Schema written, @Nullable Schema wanted) {
    if (wanted != null) {
      collect(wanted);
      if (wanted.getType() == Schema.Type.RECORD && written.getType() == Schema.Type.RECORD) {
        recordsByName.put(written.getName(), wanted);
      }
    }
  }

  /** The present names of the record's fields, in order. */
  List<String> names(Schema record) {
    return record.getFields().stream()
        .map(field ->
            wantedFields(record)
                .filter(renamed ->
                    renamed.aliases().contains(field.name())
                        && record.getField(renamed.name()) == null)
                .findFirst()
                .orElse(field)
                .name())
        .toList();
  }

  List<Default> defaults(Schema record) {
    List<String> present = names(record);
    return wantedFields(record)
        .filter(field -> field.hasDefaultValue() && !present.contains(field.name()))
        .flatMap(field -> encodedDefault(field).stream())
        .toList();
  }

  private Stream<Schema.Field> wantedFields(Schema record) {
    return Stream.ofNullable(recordsByName.get(record.getName()))
        .flatMap(wanted -> wanted.getFields().stream());
  }

  private void collect(Schema schema) {
    switch (schema.getType()) {
      case RECORD -> {
        if (recordsByName.putIfAbsent(schema.getName(), schema) == null) {
          schema.getFields().forEach(field -> collect(field.schema()));
        }
      }
      case UNION -> schema.getTypes().forEach(this::collect);
      case ARRAY -> collect(schema.getElementType());
      case MAP -> collect(schema.getValueType());
      default -> {}
    }
  }

  /** Registries hold schemas whose default is not of its field's type. Such a field has none. */
  private static Optional<Default> encodedDefault(Schema.Field field) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      new GenericDatumWriter<>(field.schema())
          .write(
              GenericData.get().getDefaultValue(field),
              EncoderFactory.get().directBinaryEncoder(bytes, null));
      Value encoded = new Value();
      encoded.setBytes(bytes.toByteArray());
      return Optional.of(new Default(field.name(), field.schema(), encoded));
    } catch (IOException | AvroRuntimeException e) {
      return Optional.empty();
    }
  }
}
