package io.hiveingestion.runtime.decode.change;

import com.fasterxml.jackson.core.JsonToken;
import io.hiveingestion.runtime.decode.FieldPath;
import io.hiveingestion.runtime.decode.TextConverter;
import io.hiveingestion.runtime.decode.json.Encoding;
import io.hiveingestion.runtime.decode.json.JsonReader;
import io.hiveingestion.runtime.decode.json.JsonTokens;
import io.hiveingestion.runtime.decode.json.PathTree;
import io.hiveingestion.runtime.row.Value;
import java.io.IOException;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.types.logical.VarCharType;
import org.jspecify.annotations.Nullable;

/**
 * The fields around a change's rows. Those that are asked for are values that every message fills
 * anew. Rows are only marked, since what says how to read them may come after them.
 */
final class Envelope {
  private static final JsonReader TEXT =
      Encoding.PLAIN.reader(VarCharType.STRING_TYPE, null, ZoneOffset.UTC);
  private static final JsonReader SLICE =
      (json, into) -> {
        if (json.currentToken() != JsonToken.VALUE_NULL) {
          json.sliceValue(into);
        }
      };

  private final PathTree tree = new PathTree();
  private final Value fields = new Value();
  private final Map<String, Value> texts = new HashMap<>();
  private final List<String> prefixes;
  private @Nullable JsonReader reader;

  /** Each field may stand behind any of the prefixes, such as "payload.". */
  Envelope(String... prefixes) {
    this.prefixes = List.of(prefixes);
  }

  /** Without a path, it stays NULL. */
  Value text(@Nullable String path) {
    return path == null ? new Value() : texts.computeIfAbsent(path, _ -> field(path, TEXT));
  }

  Value json(String path) {
    return field(path, SLICE);
  }

  Value field(String path, JsonReader valueReader) {
    for (String prefix : prefixes) {
      tree.add(FieldPath.of((prefix + path).split("\\.")), fields.size(), path, valueReader);
    }
    return fields.addChild();
  }

  void read(JsonTokens json) throws IOException {
    if (reader == null) {
      reader = tree.recordReader();
    }
    fields.setChildren(fields.size());
    reader.read(json, fields);
  }

  static boolean is(Value field, String word) {
    return !field.isNull()
        && TextConverter.spells(word, field.bytes(), field.offset(), field.size());
  }
}
