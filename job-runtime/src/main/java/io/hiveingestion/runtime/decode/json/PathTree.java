package io.hiveingestion.runtime.decode.json;

import com.fasterxml.jackson.core.JsonToken;
import io.hiveingestion.runtime.decode.FieldPath;
import io.hiveingestion.runtime.row.Rejection;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The paths of a row's columns, merged so that one pass over the JSON fills them all. Its readers
 * are given the row.
 */
public final class PathTree {
  private final List<Integer> columnsBelow = new ArrayList<>();
  private final List<JsonReader> columnsHere = new ArrayList<>();
  private final Map<String, PathTree> fields = new LinkedHashMap<>();
  private final Map<Integer, PathTree> elements = new HashMap<>();

  public void add(FieldPath path, int column, String name, JsonReader reader) {
    PathTree node = this;
    for (FieldPath.Step step : path.steps()) {
      node =
          step instanceof FieldPath.Field field
              ? node.fields.computeIfAbsent(field.name(), _ -> new PathTree())
              : node.elements.computeIfAbsent(
                  ((FieldPath.Element) step).index(), _ -> new PathTree());
      node.columnsBelow.add(column);
    }
    node.columnsHere.add(new ColumnReader(column, name, reader));
  }

  /** Reads a whole record, which must be an object. */
  public JsonReader recordReader() {
    ObjectReader reader = objectReader();
    return (json, row) -> {
      if (json.currentToken() != JsonToken.START_OBJECT) {
        int start = json.valueStart();
        json.skipValue();
        throw RowReader.notARecord(json, start);
      }
      reader.read(json, row);
    };
  }

  ObjectReader objectReader() {
    return new ObjectReader(
        fields.entrySet().stream()
            .map(field ->
                new WantedField(
                    field.getKey(),
                    field.getValue().reader(field.getKey()),
                    field.getValue().columnsBelow))
            .toList());
  }

  private JsonReader reader(String name) {
    List<JsonReader> readers = new ArrayList<>(columnsHere);
    if (!fields.isEmpty()) {
      readers.add(onTheWay(name, JsonToken.START_OBJECT, objectReader()));
    }
    if (!elements.isEmpty()) {
      readers.add(onTheWay(name, JsonToken.START_ARRAY, elementReader(name)));
    }
    return readers.size() == 1 ? readers.getFirst() : each(readers);
  }

  private static JsonReader onTheWay(String name, JsonToken start, JsonReader contents) {
    JsonReader container = JsonReader.expecting(start, contents);
    return (json, row) -> {
      try {
        container.read(json, row);
      } catch (Rejection rejection) {
        throw rejection.isPlaced() ? rejection : rejection.in(name);
      }
    };
  }

  private JsonReader elementReader(String name) {
    Map<Integer, JsonReader> readers = new HashMap<>();
    elements.forEach(
        (index, element) -> readers.put(index, element.reader(name + "[" + index + "]")));
    JsonReader skip = (json, row) -> json.skipValue();
    return (json, row) -> {
      for (int index = 0; json.nextToken() != JsonToken.END_ARRAY; index++) {
        readers.getOrDefault(index, skip).read(json, row);
      }
    };
  }

  /** A value that several columns want is read once for each. */
  private static JsonReader each(List<JsonReader> readers) {
    return (json, row) -> {
      int start = json.valueStart();
      json.skipValue();
      for (JsonReader reader : readers) {
        reader.read(json.within(json.message(), start, json.valueEnd() - start), row);
      }
    };
  }
}
