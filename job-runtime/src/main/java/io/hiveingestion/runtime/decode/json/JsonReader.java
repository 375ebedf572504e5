package io.hiveingestion.runtime.decode.json;

import com.fasterxml.jackson.core.JsonToken;
import io.hiveingestion.runtime.decode.TextConverter;
import io.hiveingestion.runtime.row.Rejection;
import io.hiveingestion.runtime.row.Value;
import java.io.IOException;

/** Reads the value whose first token the parser is on, and leaves the parser on its last. */
@FunctionalInterface
public interface JsonReader {
  void read(JsonTokens json, Value into) throws IOException;

  /** Reads a value's text, and leaves null as NULL. */
  static JsonReader of(TextConverter converter) {
    return (json, into) -> {
      if (json.currentToken() != JsonToken.VALUE_NULL) {
        Value text = json.readText();
        converter.convert(text.bytes(), text.offset(), text.size(), into);
      }
    };
  }

  /**
   * Gives a reader of objects or of arrays only those, also when they were sent inside a string.
   */
  static JsonReader expecting(JsonToken start, JsonReader reader) {
    boolean object = start == JsonToken.START_OBJECT;
    return (json, into) -> {
      JsonToken token = json.currentToken();
      if (token == start) {
        reader.read(json, into);
      } else if (token != JsonToken.VALUE_NULL) {
        Value text = json.readText();
        if (text.size() > 0 && text.bytes()[text.offset()] == (object ? '{' : '[')) {
          JsonTokens inner = json.within(text.bytes(), text.offset(), text.size());
          reader.read(inner, into);
          inner.finish();
        } else if (text.size() > 0) {
          throw Rejection.of(
              Rejection.Code.BAD_VALUE,
              text.bytes(),
              text.offset(),
              text.size(),
              "is not a JSON "
                  + (object ? "object" : "array")
                  + ". Check the column's type and path; STRING takes any value.");
        }
      }
    };
  }
}
