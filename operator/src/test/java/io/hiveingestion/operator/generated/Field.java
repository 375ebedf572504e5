package io.hiveingestion.operator.generated;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.stream.Stream;

/** One field of the CRD's schema. */
record Field(String path, JsonNode schema, boolean required) {
  /** All fields inside the schema, each before its own. */
  static Stream<Field> allIn(String path, JsonNode schema) {
    if (schema.has("items")) {
      return allIn(path + "[]", schema.get("items"));
    }
    if (schema.has("additionalProperties")) {
      return allIn(path + ".*", schema.get("additionalProperties"));
    }
    List<String> required = schema.path("required").valueStream().map(JsonNode::asText).toList();
    return schema
        .path("properties")
        .propertyStream()
        .map(each ->
            new Field(
                path + "." + each.getKey(), each.getValue(), required.contains(each.getKey())))
        .flatMap(field -> Stream.concat(Stream.of(field), allIn(field.path, field.schema)));
  }

  String description() {
    return schema.path("description").asText();
  }

  String toTableRow() {
    return "| `%s` | %s%s | %s |\n"
        .formatted(
            path,
            type(schema),
            required ? ", required" : "",
            description().replaceAll("[|<*]", "\\\\$0"));
  }

  private static String type(JsonNode schema) {
    if (schema.has("enum")) {
      return schema
          .get("enum")
          .valueStream()
          .map(choice -> "`" + choice.asText() + "`")
          .collect(joining(", "));
    }
    if (schema.has("items")) {
      return "list of " + type(schema.get("items"));
    }
    if (schema.has("additionalProperties")) {
      return "map of " + type(schema.get("additionalProperties"));
    }
    return schema.path("type").asText()
        + (schema.has("minimum")
            ? " from %d to %d"
                .formatted(schema.get("minimum").asInt(), schema.get("maximum").asInt())
            : "");
  }
}
