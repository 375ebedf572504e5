package io.hiveingestion.cli.infer;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.hiveingestion.crds.HiveIngestion;
import io.hiveingestion.crds.spec.KafkaSpec;
import io.hiveingestion.crds.spec.KerberosSpec;
import io.hiveingestion.runtime.row.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes the resource as a person would, with what to look at as comments. */
record Draft(
    String name,
    KafkaSpec kafka,
    String table,
    String timeZone,
    String metastoreUri,
    @Nullable KerberosSpec kerberos) {
  private static final JsonMapper JSON = new JsonMapper();
  private static final int LONGEST_INLINE_TYPE = 70;

  /** Without a timing it has no event time and no partitions. */
  String yaml(Guess guess, @Nullable Timing timing) {
    List<String> lines = new ArrayList<>();
    guess.notes().forEach(note -> lines.add("# " + note.replaceAll("[\\p{C}\\p{Zl}\\p{Zp}]", "?")));
    lines.add("apiVersion: " + HiveIngestion.API_VERSION);
    lines.add("kind: " + HiveIngestion.KIND);
    lines.add("metadata:");
    lines.add("  name: " + text(name));
    lines.add("spec:");
    source(guess, timing, lines);
    if (guess.columns().stream().anyMatch(column -> !column.name().equals(column.inTable()))) {
      lines.add("  select:");
      guess.columns().forEach(column -> lines.add("    - " + text(selected(column))));
    }
    lines.add("  sink:");
    lines.add("    table: " + text(table));
    if (timing != null) {
      ColumnNames names =
          new ColumnNames(guess.columns().stream().map(Guess.Column::inTable).toList());
      lines.add("    partitionBy:");
      lines.add("      - {name: %s, timeFormat: yyyy-MM-dd}".formatted(names.claim("dt")));
      if (timing.hourly()) {
        lines.add("      - {name: %s, timeFormat: HH}".formatted(names.claim("hr")));
      }
    }
    lines.add("  timeZone: " + text(timeZone));
    lines.add("  hive:");
    lines.add("    metastoreUri: " + text(metastoreUri));
    if (kerberos != null) {
      field("kerberos", JSON.valueToTree(kerberos), "    ", lines);
    }
    return String.join("\n", lines);
  }

  private void source(Guess guess, @Nullable Timing timing, List<String> lines) {
    String format = Names.lower(guess.format().name());
    lines.add("  source:");
    lines.add("    kafka:");
    lines.add("      bootstrapServers: " + text(kafka.bootstrapServers()));
    lines.add("      topics: [" + text(kafka.topics().getFirst()) + "]");
    if (kafka.tls() != null) {
      field("tls", JSON.valueToTree(kafka.tls()), "      ", lines);
    }
    if (kafka.sasl() != null) {
      field("sasl", JSON.valueToTree(kafka.sasl()), "      ", lines);
    }
    if (!kafka.plainProperties().isEmpty()) {
      field("properties", JSON.valueToTree(kafka.plainProperties()), "      ", lines);
    }
    lines.add("    format: " + format);
    if (!guess.options().isEmpty()) {
      field(format, JSON.valueToTree(guess.options()), "    ", lines);
    }
    lines.add("    columns:");
    guess.columns().forEach(column -> column(column, lines));
    if (timing != null && timing.column() != null) {
      lines.add("    eventTime: {column: " + text(timing.column()) + "}");
    }
  }

  private static void column(Guess.Column column, List<String> lines) {
    List<String> fields = new ArrayList<>(List.of("name: " + text(column.name())));
    Stream.ofNullable(column.path()).forEach(path -> fields.add("path: " + text(path)));
    Stream.ofNullable(column.metadata()).forEach(metadata -> fields.add("metadata: " + metadata));
    Stream.ofNullable(column.timeFormat()).forEach(format -> fields.add("timeFormat: " + format));
    if (column.type().length() <= LONGEST_INLINE_TYPE) {
      fields.add(1, "type: " + text(column.type()));
      lines.add("      - {" + String.join(", ", fields) + "}");
      return;
    }
    lines.add("      - " + String.join("\n        ", fields));
    lines.add("        type: >-");
    Pattern.compile("\\S.{0,90}(,|$)|\\S+")
        .matcher(column.type())
        .results()
        .forEach(part -> lines.add("          " + part.group()));
  }

  private static void field(String key, JsonNode value, String indent, List<String> lines) {
    String start = indent + text(key) + ":";
    if (value.isObject()) {
      lines.add(value.valueStream().allMatch(JsonNode::isNull) ? start + " {}" : start);
      value.forEachEntry((name, item) -> field(name, item, indent + "  ", lines));
    } else if (key.equals("schema")) {
      lines.add(start + " |");
      value.asText().lines().forEach(line -> lines.add(indent + "  " + line));
    } else if (!value.isNull()) {
      lines.add(start + " " + text(value.asText()));
    }
  }

  private static String selected(Guess.Column column) {
    return column.name().equals(column.inTable())
        ? column.name()
        : "`%s` AS `%s`".formatted(column.name(), column.inTable());
  }

  /**
   * In quotes, unless every reader of YAML takes it for this very text. JSON's escapes are YAML's
   * too.
   */
  private static String text(String text) {
    if (text.matches("(?!(?i:y|n|yes|no|on|off|true|false|null)$)[\\p{L}_][\\p{L}\\p{N}_./-]*")) {
      return text;
    }
    return Pattern.compile("[\\x{7F}-\\x{9F}\\x{2028}\\x{2029}\\x{FEFF}\\x{FFFE}\\x{FFFF}\\p{Cs}]")
        .matcher(JSON.valueToTree(text).toString())
        .replaceAll(odd -> "\\\\u%04x".formatted((int) odd.group().charAt(0)));
  }
}
