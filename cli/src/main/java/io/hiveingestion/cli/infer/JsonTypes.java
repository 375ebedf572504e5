package io.hiveingestion.cli.infer;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import io.hiveingestion.runtime.row.Names;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The types for some JSON values.
 *
 * @param untyped whether the producer sends every value as a string
 */
record JsonTypes(boolean untyped) {
  private static final int DEEPEST = 6;

  /** A type that takes more characters than this is easier to query as JSON in a STRING. */
  private static final int LONGEST_COLUMN = 4000;

  private static final int LONGEST_FIELD = 600;
  private static final int MOST_RARE_KEYS = 50;

  /** The values under one key, or under several that differ only as a column's name may. */
  record Field(String key, List<JsonNode> values) {}

  /** Keys that stand side by side in a record are different fields, however alike. */
  static List<Field> fieldsOf(List<JsonNode> objects) {
    Set<String> sideBySide = new HashSet<>();
    for (JsonNode object : objects) {
      Set<String> seen = new HashSet<>();
      object
          .propertyStream()
          .map(field -> Names.loose(field.getKey()))
          .filter(name -> !seen.add(name))
          .forEach(sideBySide::add);
    }
    Map<List<String>, Field> fields = new LinkedHashMap<>();
    objects.forEach(object ->
        object.forEachEntry((key, value) -> {
          String loose = Names.loose(key);
          fields
              .computeIfAbsent(
                  List.of(loose, sideBySide.contains(loose) ? key : ""),
                  _ -> new Field(key, new ArrayList<>()))
              .values()
              .add(value);
        }));
    return List.copyOf(fields.values());
  }

  String of(String name, List<JsonNode> values) {
    return of(name, values, 0);
  }

  private String of(String name, List<JsonNode> all, int depth) {
    List<JsonNode> values = all.stream().filter(value -> !value.isNull()).toList();
    if (values.isEmpty() || depth > DEEPEST) {
      return SimpleTypes.STRING;
    }
    if (values.stream().noneMatch(JsonNode::isContainerNode)) {
      List<String> texts = values.stream().map(JsonNode::asText).toList();
      return untyped || !values.stream().allMatch(JsonNode::isTextual)
          ? SimpleTypes.ofUntyped(name, texts)
          : SimpleTypes.ofStrings(name, texts);
    }
    String type = SimpleTypes.STRING;
    if (values.stream().allMatch(JsonNode::isArray)) {
      List<JsonNode> items = within(values);
      // An array of objects is one level, but arrays of arrays must end too.
      int inner = items.stream().anyMatch(JsonNode::isArray) ? depth + 1 : depth;
      type = "ARRAY<" + of(name, items, inner) + ">";
    } else if (values.stream().allMatch(JsonNode::isObject)) {
      type = object(values, depth);
    }
    return type.length() > (depth == 0 ? LONGEST_COLUMN : LONGEST_FIELD)
        ? SimpleTypes.STRING
        : type;
  }

  private String object(List<JsonNode> objects, int depth) {
    List<Field> fields = fieldsOf(objects);
    if (fields.isEmpty()) {
      return SimpleTypes.STRING;
    }
    List<JsonNode> values = within(objects);
    ColumnNames names = new ColumnNames(List.of());
    boolean keysAreData =
        !fields.stream().allMatch(field -> ColumnNames.takes(names.claim(field.key()), field.key()))
            || fields.stream().allMatch(field -> field.key().matches("\\d.*"))
            || (fields.size() > MOST_RARE_KEYS
                && values.size() * 10L < (long) fields.size() * objects.size());
    if (keysAreData) {
      return "MAP<STRING, " + of("", values, depth + 1) + ">";
    }
    return fields.stream()
        .map(field -> {
          String name = ColumnNames.snakeCase(field.key());
          return name + " " + of(name, field.values(), depth + 1);
        })
        .collect(joining(", ", "ROW<", ">"));
  }

  private static List<JsonNode> within(List<JsonNode> containers) {
    return containers.stream().flatMap(JsonNode::valueStream).toList();
  }
}
