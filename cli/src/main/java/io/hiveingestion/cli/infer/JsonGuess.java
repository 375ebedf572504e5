package io.hiveingestion.cli.infer;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.hiveingestion.crds.spec.SourceSpec;
import io.hiveingestion.runtime.decode.SourceColumn;
import io.hiveingestion.runtime.row.Names;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells plain JSON from the change formats, and finds the columns. */
final class JsonGuess {
  private static final JsonMapper JSON =
      JsonMapper.builder()
          .enable(
              DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS,
              DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .build();

  private JsonGuess() {}

  /** Nothing unless most messages are JSON records. */
  static Optional<Guess> of(List<byte[]> messages, SourceSpec.@Nullable Format given) {
    List<List<JsonNode>> parsed = messages.stream().map(JsonGuess::recordsIn).toList();
    List<JsonNode> records = parsed.stream().flatMap(List::stream).toList();
    if (records.isEmpty()
        || (given == null && 2 * parsed.stream().filter(List::isEmpty).count() > parsed.size())) {
      return Optional.empty();
    }
    for (SourceSpec.Format format : Change.FORMATS) {
      List<Change> changes =
          records.stream().flatMap(record -> Change.in(record, format).stream()).toList();
      if (!changes.isEmpty()
          && (given == null ? 5 * changes.size() >= records.size() : given == format)) {
        return Optional.of(ofChanges(format, changes));
      }
    }
    if (given != null && given != SourceSpec.Format.JSON) {
      return Optional.empty();
    }
    return Optional.of(
        records.stream().allMatch(Change::isWrapped)
            ? guess(
                SourceSpec.Format.JSON,
                records.stream().map(record -> record.path("payload")).toList(),
                "payload.",
                Map.of())
            : guess(SourceSpec.Format.JSON, records, "", Map.of()));
  }

  private static List<JsonNode> recordsIn(byte[] message) {
    try {
      JsonNode value = JSON.readTree(message);
      if (value.isTextual()) {
        value = JSON.readTree(value.asText());
      }
      return (value.isArray() ? value.valueStream() : Stream.of(value))
          .filter(JsonNode::isObject)
          .toList();
    } catch (IOException e) {
      return List.of();
    }
  }

  /** A Hive table takes the changes of one table, so of several the busiest is picked. */
  private static Guess ofChanges(SourceSpec.Format format, List<Change> changes) {
    Map<String, List<Change>> byTable =
        changes.stream()
            .collect(Collectors.groupingBy(Change::table, TreeMap::new, Collectors.toList()));
    List<Change> picked =
        byTable.containsKey("")
            ? changes
            : Collections.max(byTable.values(), Comparator.comparingInt(List::size));
    Map<String, String> declared = new HashMap<>();
    picked.forEach(change -> declared.putAll(change.declaredTypes()));
    Guess guess =
        guess(
            format,
            picked.stream().flatMap(change -> change.rows().stream()).toList(),
            "",
            declared);
    if (picked.size() < changes.size()) {
      guess
          .options()
          .put("tablePattern", picked.getFirst().table().replaceAll("\\p{Punct}(?<!_)", "\\\\$0"));
      guess
          .notes()
          .add(
              "The sample has changes of %s. tablePattern picks the busiest."
                  .formatted(String.join(", ", byTable.keySet())));
    }
    return guess;
  }

  private static Guess guess(
      SourceSpec.Format format, List<JsonNode> rows, String prefix, Map<String, String> declared) {
    ColumnNames names =
        new ColumnNames(
            format.holdsChanges()
                ? SourceColumn.OF_CHANGE.stream().map(SourceColumn::name).toList()
                : List.of());
    JsonTypes types = new JsonTypes(format == SourceSpec.Format.CANAL);
    List<JsonTypes.Field> fields = JsonTypes.fieldsOf(rows);
    Map<String, Long> alike =
        fields.stream()
            .collect(
                Collectors.groupingBy(field -> Names.loose(field.key()), Collectors.counting()));
    List<Guess.Column> columns = new ArrayList<>();
    for (JsonTypes.Field field : fields) {
      String key = field.key();
      // No path can name these.
      if (!key.isEmpty() && !key.contains("`")) {
        String name = names.claim(key);
        boolean plain =
            prefix.isEmpty()
                && ColumnNames.takes(name, key)
                && alike.getOrDefault(Names.loose(key), 0L) == 1;
        columns.add(
            Guess.Column.of(
                name,
                declared.getOrDefault(key, types.of(name, field.values())),
                plain || (prefix.isEmpty() && name.equals(key))
                    ? null
                    : prefix + (key.matches("[\\w@-]+") ? key : "`" + key + "`")));
      }
    }
    return new Guess(format, new LinkedHashMap<>(), columns, new ArrayList<>());
  }
}
