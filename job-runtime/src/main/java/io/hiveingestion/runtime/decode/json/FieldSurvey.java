package io.hiveingestion.runtime.decode.json;

import com.fasterxml.jackson.core.JsonToken;
import io.hiveingestion.runtime.decode.TakenFields;
import io.hiveingestion.runtime.row.Value;
import java.io.IOException;
import java.util.function.Consumer;

/** Names the fields of a JSON record that no column takes, such as {@code geo.zip}. */
public final class FieldSurvey {
  private FieldSurvey() {}

  public static JsonReader reader(TakenFields taken, Consumer<String> unknown) {
    return (json, _) -> visit(json, taken, "", unknown);
  }

  private static void visit(
      JsonTokens json, TakenFields taken, String prefix, Consumer<String> unknown)
      throws IOException {
    if (taken.isWhole()) {
      json.skipValue();
    } else if (json.currentToken() == JsonToken.START_ARRAY) {
      while (json.nextToken() != JsonToken.END_ARRAY) {
        visit(json, taken, prefix, unknown);
      }
    } else if (json.currentToken() == JsonToken.START_OBJECT) {
      for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
        json.nextToken();
        TakenFields field = taken.field(name);
        if (field == null) {
          unknown.accept(prefix + name);
          json.skipValue();
        } else {
          visit(json, field, prefix + name + ".", unknown);
        }
      }
    } else {
      EmbeddedJson.read(json, (inner, _) -> visit(inner, taken, prefix, unknown), new Value());
    }
  }
}
