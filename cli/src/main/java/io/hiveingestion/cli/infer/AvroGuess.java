package io.hiveingestion.cli.infer;

import io.hiveingestion.crds.spec.ColumnSpec;
import io.hiveingestion.crds.spec.SchemaRegistrySpec;
import io.hiveingestion.crds.spec.SourceSpec;
import io.hiveingestion.runtime.decode.avro.AvroColumns;
import io.hiveingestion.runtime.decode.avro.AvroDecoder;
import io.hiveingestion.runtime.decode.avro.SchemaRegistry;
import io.hiveingestion.runtime.row.Rejection;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Takes the columns from the schemas of a sample. */
final class AvroGuess {
  private AvroGuess() {}

  /** Whether most messages are in the Confluent wire format. */
  static boolean isFramed(List<byte[]> messages) {
    return 2 * framed(messages).count() > messages.size();
  }

  static Guess ofTopic(List<byte[]> messages, SchemaRegistrySpec spec) {
    SchemaRegistry registry = new SchemaRegistry(spec);
    List<Schema> newestFirst = new ArrayList<>();
    for (int id :
        framed(messages)
            .map(message -> AvroDecoder.schemaId(message, 0))
            .distinct()
            .sorted(Comparator.reverseOrder())
            .toList()) {
      try {
        newestFirst.add(registry.byId(id));
      } catch (Rejection rejection) {
        // Its messages show as dead letters when the resource is tried.
      }
    }
    return of(newestFirst, spec);
  }

  /**
   * The newest schema goes into the spec, where it gives older records its defaults and aliases.
   */
  static Guess of(List<Schema> newestFirst, @Nullable SchemaRegistrySpec registry) {
    Map<String, Object> options = new LinkedHashMap<>();
    if (registry != null) {
      options.put("schemaRegistry", registry);
    }
    Set<String> renamed = new HashSet<>();
    if (!newestFirst.isEmpty()) {
      Schema newest = newestFirst.getFirst();
      options.put("schema", newest.toString(true));
      if (newest.getType() == Schema.Type.RECORD) {
        newest.getFields().forEach(field -> renamed.addAll(field.aliases()));
        renamed.removeIf(alias -> newest.getField(alias) != null);
      }
    }
    ColumnNames names = new ColumnNames(List.of());
    Map<String, Guess.Column> byField = new LinkedHashMap<>();
    for (Schema schema : newestFirst) {
      for (ColumnSpec field : AvroColumns.of(schema)) {
        if (renamed.contains(field.name())) {
          continue;
        }
        byField.computeIfAbsent(
            field.name(),
            key -> {
              String name = names.claim(key);
              return Guess.Column.of(name, field.type(), ColumnNames.takes(name, key) ? null : key);
            });
      }
    }
    return new Guess(
        SourceSpec.Format.AVRO, options, List.copyOf(byField.values()), new ArrayList<>());
  }

  private static Stream<byte[]> framed(List<byte[]> messages) {
    return messages.stream().filter(message -> AvroDecoder.hasHeader(message, 0, message.length));
  }
}
