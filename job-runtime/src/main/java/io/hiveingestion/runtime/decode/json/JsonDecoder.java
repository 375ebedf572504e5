package io.hiveingestion.runtime.decode.json;

import com.fasterxml.jackson.core.JsonToken;
import io.hiveingestion.runtime.decode.MessageDecoder;
import io.hiveingestion.runtime.decode.TextConverter;
import io.hiveingestion.runtime.plan.SourceColumn;
import io.hiveingestion.runtime.row.Rejection;
import io.hiveingestion.runtime.row.Value;
import java.io.IOException;
import java.time.ZoneId;
import java.util.List;
import org.apache.flink.table.types.logical.LogicalType;

/** The {@code json} format: a message is an object, or an array of them. */
public final class JsonDecoder implements MessageDecoder {
  private final JsonParsing parsing = new JsonParsing();
  private final ObjectReader fields;
  private final JsonReader message = this::readMessage;
  private final int width;
  private final List<String> wanted;

  public JsonDecoder(List<SourceColumn> columns, ZoneId zone) {
    TypeReaders readers = new TypeReaders(zone);
    PathTree tree = new PathTree();
    for (int i = 0; i < columns.size(); i++) {
      SourceColumn column = columns.get(i);
      if (column.spec().metadata() == null) {
        tree.add(
            column.path(), i, column.name(), readers.of(column.type(), column.spec().timeFormat()));
      }
    }
    this.fields = tree.objectReader();
    this.width = columns.size();
    this.wanted =
        columns.stream()
            .filter(column -> column.spec().metadata() == null)
            .map(SourceColumn::name)
            .limit(5)
            .toList();
  }

  /** Reads bytes that hold one value of a nested type as JSON, such as a record's key. */
  public static TextConverter converterTo(LogicalType type, ZoneId zone) {
    JsonParsing parsing = new JsonParsing();
    JsonReader reader = new TypeReaders(zone).of(type, null);
    return (text, offset, length, into) -> parsing.parse(text, offset, length, reader, into);
  }

  @Override
  public void decode(byte[] bytes, int offset, int length, Value rows) {
    parsing.parse(bytes, offset, length, message, rows);
  }

  private void readMessage(JsonTokens json, Value rows) throws IOException {
    if (json.currentToken() != JsonToken.START_ARRAY) {
      readRecord(json, rows);
      return;
    }
    while (json.nextToken() != JsonToken.END_ARRAY) {
      readRecord(json, rows);
    }
  }

  private void readRecord(JsonTokens json, Value rows) throws IOException {
    if (json.currentToken() != JsonToken.START_OBJECT) {
      int start = json.valueStart();
      json.skipValue();
      throw Rejection.of(
          Rejection.Code.NOT_A_RECORD,
          json.message(),
          start,
          json.valueEnd() - start,
          "is not a record with fields. Send a JSON object, or an array of objects.");
    }
    json.countValues(width);
    Value row = rows.addChild();
    row.setChildren(width);
    fields.read(json, row);
    if (!fields.matchedAny() && !wanted.isEmpty()) {
      throw new Rejection(
          Rejection.Code.NOT_A_RECORD,
          "The record has a field for none of the columns, such as "
              + String.join(", ", wanted)
              + ". Check the topic, and the columns' names and paths.");
    }
  }
}
