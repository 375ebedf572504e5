package io.hiveingestion.runtime.decode.change;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.hiveingestion.runtime.decode.TextConverter;
import io.hiveingestion.runtime.decode.json.Encoding;
import io.hiveingestion.runtime.decode.json.JsonReader;
import io.hiveingestion.runtime.row.Names;
import io.hiveingestion.runtime.row.Rejection;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.jspecify.annotations.Nullable;

/**
 * How Debezium writes the value that a Kafka Connect schema describes. The schema may be missing.
 */
record ConnectEncoding(JsonNode schema) implements Encoding {
  @Override
  public ConnectEncoding ofField(String name) {
    if (schema.has("values")) {
      return ofElements();
    }
    return new ConnectEncoding(
        field(name::equals)
            .or(() -> field(other -> Names.loose(other).equals(Names.loose(name))))
            .orElse(MissingNode.getInstance()));
  }

  @Override
  public ConnectEncoding ofElements() {
    return new ConnectEncoding(schema.path(schema.has("values") ? "values" : "items"));
  }

  @Override
  public JsonReader reader(LogicalType type, @Nullable String timeFormat, ZoneId zone) {
    JsonReader plain = PLAIN.reader(type, timeFormat, zone);
    // What is decoded here is spelled in the usual way, whatever the column's timeFormat.
    TextConverter usual = TextConverter.to(type, null, zone);
    ConnectNumbers numbers = new ConnectNumbers(usual, plain);
    ConnectTimes times = new ConnectTimes(type, usual, plain);
    if (schema.isMissingNode()) {
      return type.is(LogicalTypeFamily.NUMERIC) ? numbers.unknown() : times.unknown(timeFormat);
    }
    return switch (schema.path("name").asText()) {
      case "org.apache.kafka.connect.data.Decimal" ->
          numbers.decimal(schema.path("parameters").path("scale"));
      case "io.debezium.data.VariableScaleDecimal" -> numbers.variableScale();
      case "io.debezium.data.Bits" -> type.is(LogicalTypeFamily.NUMERIC) ? numbers.bits() : plain;
      case "io.debezium.time.Date", "org.apache.kafka.connect.data.Date" -> times.date();
      case "io.debezium.time.Time", "org.apache.kafka.connect.data.Time" ->
          times.time(ChronoUnit.MILLIS);
      case "io.debezium.time.MicroTime" -> times.time(ChronoUnit.MICROS);
      case "io.debezium.time.NanoTime" -> times.time(ChronoUnit.NANOS);
      case "io.debezium.time.Timestamp", "org.apache.kafka.connect.data.Timestamp" ->
          times.timestamp("epochMillis");
      case "io.debezium.time.MicroTimestamp" -> times.timestamp("epochMicros");
      case "io.debezium.time.NanoTimestamp" -> times.timestamp("epochNanos");
      case "io.debezium.time.IsoDate",
          "io.debezium.time.IsoTime",
          "io.debezium.time.IsoTimestamp" ->
          times.iso();
      default -> unnamed(type, plain);
    };
  }

  private JsonReader unnamed(LogicalType type, JsonReader plain) {
    boolean sentAsBytes = schema.path("type").asText().equals("bytes");
    if (type.is(LogicalTypeFamily.CHARACTER_STRING)
        || sentAsBytes == type.is(LogicalTypeFamily.BINARY_STRING)) {
      return plain;
    }
    String why =
        sentAsBytes
            ? "is bytes in base64, not a " + type + ". Use BYTES."
            : "is not bytes, and could be base64, hex or plain text. Set the connector's binary.handling.mode to bytes, or use STRING.";
    return JsonReader.of((text, offset, length, into) -> {
      throw Rejection.of(Rejection.Code.AMBIGUOUS, text, offset, length, why);
    });
  }

  private Optional<JsonNode> field(Predicate<String> named) {
    return schema
        .path("fields")
        .valueStream()
        .filter(field -> named.test(field.path("field").asText()))
        .findFirst();
  }
}
