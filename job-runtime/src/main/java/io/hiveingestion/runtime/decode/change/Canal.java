package io.hiveingestion.runtime.decode.change;

import static io.hiveingestion.runtime.decode.change.Envelope.is;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.hiveingestion.runtime.decode.SourceColumn;
import io.hiveingestion.runtime.decode.TextConverter;
import io.hiveingestion.runtime.decode.json.Encoding;
import io.hiveingestion.runtime.decode.json.JsonReader;
import io.hiveingestion.runtime.decode.json.RowReader;
import io.hiveingestion.runtime.row.Rejection;
import io.hiveingestion.runtime.row.Value;
import java.time.ZoneId;
import java.util.List;
import java.util.Set;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.jspecify.annotations.Nullable;

/** Canal's flat messages: the rows of one statement in {@code data}, with every value a string. */
final class Canal implements Dialect {
  private static final Set<String> CONTROL =
      Set.of("QUERY", "GTID", "XACOMMIT", "XAROLLBACK", "MHEARTBEAT");

  private final Envelope envelope = new Envelope("");
  private final Value type = envelope.text("type");
  private final Value isDdl = envelope.text("isDdl");
  private final Value data = envelope.json("data");
  private final JsonReader rowReader;

  Canal(List<SourceColumn> columns, ZoneId zone) {
    rowReader = new RowReader(columns, zone, Canal::reader);
  }

  @Override
  public Envelope envelope() {
    return envelope;
  }

  @Override
  public Origin origin() {
    return new Origin("database", null, "table", "es", "ts", "epochMillis");
  }

  @Override
  public @Nullable Operation operation(Value message) {
    if (is(type, "INSERT")) {
      return Operation.INSERT;
    }
    if (is(type, "UPDATE")) {
      return Operation.UPDATE;
    }
    if (is(type, "DELETE")) {
      return Operation.DELETE;
    }
    if (is(isDdl, "true") || (!type.isNull() && CONTROL.contains(type.text()))) {
      return null;
    }
    throw Dialect.unknown("Canal", "type", type);
  }

  @Override
  public Value rows(Operation operation) {
    return data;
  }

  @Override
  public JsonReader rowReader() {
    return rowReader;
  }

  /** Binary values have one character for each byte. */
  private static JsonReader reader(LogicalType type, @Nullable String timeFormat, ZoneId zone) {
    if (!type.is(LogicalTypeFamily.BINARY_STRING)) {
      return Encoding.PLAIN.reader(type, timeFormat, zone);
    }
    TextConverter binary = TextConverter.fromBytes(type, null, zone);
    return JsonReader.of((text, offset, length, into) -> {
      String characters = new String(text, offset, length, UTF_8);
      if (characters.chars().anyMatch(character -> character > 0xFF)) {
        throw Rejection.of(
            Rejection.Code.BAD_VALUE,
            text,
            offset,
            length,
            "is text, not Canal's form of bytes. Use STRING.");
      }
      binary.convert(characters.getBytes(ISO_8859_1), 0, characters.length(), into);
    });
  }
}
