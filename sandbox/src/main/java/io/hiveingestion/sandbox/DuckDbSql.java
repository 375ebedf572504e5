package io.hiveingestion.sandbox;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;

/** Spells names, strings and Hive types in DuckDB's SQL. */
final class DuckDbSql {
  private DuckDbSql() {}

  static String identifier(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  static String literal(String text) {
    return "'" + text.replace("'", "''") + "'";
  }

  /** DuckDB knows Hive's names for the simple types, so only nested ones change. */
  static String type(String hiveType) {
    int open = hiveType.indexOf('<');
    if (open < 0) {
      return hiveType;
    }
    List<String> parts = splitAtOuterCommas(hiveType.substring(open + 1, hiveType.length() - 1));
    return switch (hiveType.substring(0, open)) {
      case "array" -> type(parts.getFirst()) + "[]";
      case "map" -> "MAP(%s, %s)".formatted(type(parts.get(0)), type(parts.get(1)));
      case "struct" -> parts.stream().map(DuckDbSql::field).collect(joining(", ", "STRUCT(", ")"));
      default -> throw new IllegalArgumentException("DuckDB has no type for " + hiveType);
    };
  }

  private static String field(String hiveField) {
    int colon = hiveField.indexOf(':');
    return identifier(hiveField.substring(0, colon)) + " " + type(hiveField.substring(colon + 1));
  }

  private static List<String> splitAtOuterCommas(String text) {
    List<String> parts = new ArrayList<>();
    int depth = 0;
    int start = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '<' || c == '(') {
        depth++;
      } else if (c == '>' || c == ')') {
        depth--;
      } else if (c == ',' && depth == 0) {
        parts.add(text.substring(start, i).strip());
        start = i + 1;
      }
    }
    parts.add(text.substring(start).strip());
    return parts;
  }
}
