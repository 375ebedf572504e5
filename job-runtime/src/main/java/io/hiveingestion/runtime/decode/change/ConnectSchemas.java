package io.hiveingestion.runtime.decode.change;

import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.google.common.base.Suppliers;
import io.hiveingestion.runtime.decode.json.Encoding;
import io.hiveingestion.runtime.decode.json.JsonReader;
import io.hiveingestion.runtime.decode.json.JsonTokens;
import io.hiveingestion.runtime.row.Rejection;
import io.hiveingestion.runtime.row.Value;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Remembers the schemas that wrap a topic's messages, each with its reader of rows. A schema is
 * most of its message and seldom changes, so a known one is compared and never parsed again.
 */
final class ConnectSchemas {
  private static final JsonMapper JSON = new JsonMapper();
  private static final int MOST_SCHEMAS = 256;
  private static final int MOST_BYTES = 8 << 20;

  private record Schema(Value json, Supplier<JsonReader> rowReader) {}

  private final Function<Encoding, JsonReader> rowReaders;
  private final JsonReader withoutSchema;
  private final List<Schema> known = new ArrayList<>();
  private int bytesKnown;

  ConnectSchemas(Function<Encoding, JsonReader> rowReaders) {
    this.rowReaders = rowReaders;
    this.withoutSchema = rowReaders.apply(new ConnectEncoding(MissingNode.getInstance()));
  }

  /** Moves past a schema, and gives the number that {@link #rowReader} knows it by. */
  void identify(JsonTokens json, Value into) throws IOException {
    if (json.currentToken() != JsonToken.START_OBJECT) {
      json.sliceValue(into);
      into.setNull();
      return;
    }
    for (int i = 0; i < known.size(); i++) {
      if (json.skipKnownObject(known.get(i).json().bytes())) {
        into.setNumber(i);
        return;
      }
    }
    json.sliceValue(into);
    remember(into.copyOfBytes());
    into.setNumber(known.size() - 1);
  }

  JsonReader rowReader(Value schema) {
    return schema.isNull() ? withoutSchema : known.get((int) schema.number()).rowReader().get();
  }

  static JsonNode tree(Value json) {
    try {
      return JSON.readTree(json.bytes(), json.offset(), json.size());
    } catch (IOException e) {
      throw Rejection.of(
          Rejection.Code.MALFORMED,
          json.bytes(),
          json.offset(),
          json.size(),
          "is not valid JSON. Send JSON in UTF-8.");
    }
  }

  private void remember(byte[] bytes) {
    if (known.size() == MOST_SCHEMAS || bytesKnown > MOST_BYTES) {
      known.clear();
      bytesKnown = 0;
    }
    bytesKnown += bytes.length;
    Value json = new Value();
    json.setBytes(bytes);
    // A table that is not picked never needs its reader.
    known.add(new Schema(json, Suppliers.memoize(() -> readerFor(json))));
  }

  private JsonReader readerFor(Value json) {
    ConnectEncoding envelope = new ConnectEncoding(tree(json));
    ConnectEncoding after = envelope.ofField("after");
    return rowReaders.apply(after.schema().isMissingNode() ? envelope.ofField("before") : after);
  }
}
