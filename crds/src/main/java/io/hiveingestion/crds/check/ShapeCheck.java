package io.hiveingestion.crds.check;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Required;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Checks YAML against the model's records, as the API server does against the CRD. What is wrong is
 * mended or replaced by an empty value, so that the later checks can still find the rest.
 */
final class ShapeCheck {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  private final Problems problems;

  ShapeCheck(Problems problems) {
    this.problems = problems;
  }

  /** A node that binds to the type. */
  JsonNode conform(JsonNode node, Type type, String path) {
    if (type instanceof ParameterizedType generic) {
      Type[] arguments = generic.getActualTypeArguments();
      return generic.getRawType() == List.class
          ? list(node, arguments[0], path)
          : map(node, arguments[1], path);
    }
    Class<?> plain = (Class<?>) type;
    if (plain.isRecord()) {
      return record(node, plain, path);
    }
    if (plain.isEnum()) {
      return choice(node, plain, path);
    }
    if (plain == String.class) {
      expect(node.isTextual(), node, path, "text. Put it in quotes");
      return NODES.textNode(node.isNull() ? "" : node.asText());
    }
    if (plain == boolean.class || plain == Boolean.class) {
      return expect(node.isBoolean(), node, path, "true or false")
          ? node
          : NODES.booleanNode(false);
    }
    if (plain == Long.class) {
      return expect(node.isInt() || node.isLong(), node, path, "a whole number")
          ? node
          : NODES.numberNode(0);
    }
    if (plain == Double.class) {
      return expect(node.isNumber(), node, path, "a number") ? node : NODES.nullNode();
    }
    return expect(node.isInt(), node, path, "a whole number") ? node : NODES.nullNode();
  }

  private JsonNode list(JsonNode node, Type element, String path) {
    ArrayNode list = NODES.arrayNode();
    if (expect(node.isArray(), node, path, "a list, such as [a, b]")) {
      node.forEach(item -> list.add(conform(item, element, path + "[" + list.size() + "]")));
    }
    return list;
  }

  private JsonNode map(JsonNode node, Type value, String path) {
    ObjectNode map = NODES.objectNode();
    expect(node.isObject(), node, path, "pairs of 'name: value'");
    node.forEachEntry((key, item) -> map.set(key, conform(item, value, path + "[" + key + "]")));
    return map;
  }

  private JsonNode choice(JsonNode node, Class<?> type, String path) {
    List<String> choices =
        Stream.of(type.getFields())
            .map(constant -> constant.getAnnotation(JsonProperty.class).value())
            .toList();
    if (choices.contains(node.asText())) {
      return node;
    }
    problems.add(
        path,
        "'%s' is not a choice. %s"
            .formatted(node.asText(), Problems.suggest(node.asText(), choices)));
    return NODES.nullNode();
  }

  private JsonNode record(JsonNode node, Class<?> type, String path) {
    List<String> names = Stream.of(type.getRecordComponents()).map(ShapeCheck::nameOf).toList();
    expect(node.isObject(), node, path, "the fields " + String.join(", ", names));
    Map<String, JsonNode> given = knownFields(node, names, path);
    ObjectNode record = NODES.objectNode();
    for (RecordComponent component : type.getRecordComponents()) {
      String field = path + "." + nameOf(component);
      Method accessor = component.getAccessor();
      JsonNode value = given.getOrDefault(nameOf(component), NODES.nullNode());
      if (value.isNull()) {
        if (!accessor.isAnnotationPresent(Required.class)) {
          continue;
        }
        problems.add(
            field,
            "is missing. Add it: " + accessor.getAnnotation(JsonPropertyDescription.class).value());
      }
      checkRange(value, accessor, field);
      record.set(nameOf(component), conform(value, component.getGenericType(), field));
    }
    return record;
  }

  /** A field such as {@code class} cannot have its own name in Java. */
  private static String nameOf(RecordComponent component) {
    JsonProperty renamed = component.getAccessor().getAnnotation(JsonProperty.class);
    return renamed == null ? component.getName() : renamed.value();
  }

  /** The node's fields, with a misspelled one under the name that was meant. */
  Map<String, JsonNode> knownFields(JsonNode node, List<String> names, String path) {
    Map<String, JsonNode> fields = new HashMap<>();
    node.forEachEntry((name, value) -> {
      if (names.contains(name)) {
        fields.put(name, value);
      } else {
        problems.add(
            path.isEmpty() ? name : path + "." + name,
            "is not a field. " + Problems.suggest(name, names));
        Problems.likelyMeant(name, names).ifPresent(meant -> fields.putIfAbsent(meant, value));
      }
    });
    return fields;
  }

  private void checkRange(JsonNode value, Method accessor, String path) {
    Min min = accessor.getAnnotation(Min.class);
    Max max = accessor.getAnnotation(Max.class);
    if (min != null
        && max != null
        && value.isNumber()
        && (value.asDouble() < min.value() || value.asDouble() > max.value())) {
      problems.add(
          path,
          "%s is out of range. Use %d to %d."
              .formatted(value, (long) min.value(), (long) max.value()));
    }
  }

  private boolean expect(boolean holds, JsonNode node, String path, String wanted) {
    if (!holds) {
      String found =
          switch (node.getNodeType()) {
            case ARRAY -> "a list";
            case OBJECT -> "a map";
            case NULL, MISSING -> "empty";
            case STRING -> "text";
            case NUMBER -> "a number";
            case BINARY, BOOLEAN, POJO -> node.asText();
          };
      problems.add(path, "is %s, but should be %s.".formatted(found, wanted));
    }
    return holds;
  }
}
