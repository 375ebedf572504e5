package io.hiveingestion.runtime.row;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import io.hiveingestion.crds.check.Problems;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.types.logical.ArrayType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.MapType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.utils.LogicalTypeParser;

/**
 * Reads a type in Flink's spelling or in Hive's, or a mix of the two. Flink's parser reads the
 * simple types; the nesting is read here, since it takes neither STRUCT nor a keyword as a field's
 * name.
 */
public final class TypeParser {
  private static final int DEEPEST = 100;
  private static final Pattern NESTED = Pattern.compile("(?i)\\s*(ARRAY|MAP|ROW|STRUCT)\\s*[<(]");
  private static final Pattern SIMPLE = Pattern.compile("(?:[^<>(),']|\\([\\d\\s,]*\\))++");
  private static final Pattern FIELD = Pattern.compile("\\s*(?:`([^`]+)`|([^\\s:<>(),`]+))\\s*:?");
  private static final Pattern COMMA = Pattern.compile("\\s*,");
  private static final Pattern CLOSE = Pattern.compile("\\s*[>)]");
  private static final Pattern END = Pattern.compile("\\s*\\z");
  private static final List<String> SIMPLE_TYPES =
      List.of(
          "STRING",
          "BOOLEAN",
          "TINYINT",
          "SMALLINT",
          "INT",
          "BIGINT",
          "FLOAT",
          "DOUBLE",
          "DECIMAL(p,s)",
          "DATE",
          "TIME",
          "TIMESTAMP",
          "TIMESTAMP_LTZ",
          "BYTES",
          "VARCHAR(n)",
          "CHAR(n)");
  private static final Map<String, String> KNOWN_ELSEWHERE =
      Map.of(
          "LONG",
          "BIGINT",
          "TEXT",
          "STRING",
          "JSON",
          "STRING",
          "UUID",
          "STRING",
          "BOOL",
          "BOOLEAN",
          "DATETIME",
          "TIMESTAMP",
          "NUMBER",
          "DOUBLE",
          "BLOB",
          "BYTES");
  private static final Set<LogicalTypeRoot> SUPPORTED =
      EnumSet.of(
          LogicalTypeRoot.CHAR,
          LogicalTypeRoot.VARCHAR,
          LogicalTypeRoot.BOOLEAN,
          LogicalTypeRoot.BINARY,
          LogicalTypeRoot.VARBINARY,
          LogicalTypeRoot.DECIMAL,
          LogicalTypeRoot.TINYINT,
          LogicalTypeRoot.SMALLINT,
          LogicalTypeRoot.INTEGER,
          LogicalTypeRoot.BIGINT,
          LogicalTypeRoot.FLOAT,
          LogicalTypeRoot.DOUBLE,
          LogicalTypeRoot.DATE,
          LogicalTypeRoot.TIME_WITHOUT_TIME_ZONE,
          LogicalTypeRoot.TIMESTAMP_WITHOUT_TIME_ZONE,
          LogicalTypeRoot.TIMESTAMP_WITH_LOCAL_TIME_ZONE);

  private final String text;
  private int position;

  private TypeParser(String text) {
    this.text = text;
  }

  /** Throws IllegalArgumentException with the cause and the cure. */
  public static LogicalType parse(String text) {
    TypeParser parser = new TypeParser(text);
    LogicalType type = parser.type(0);
    parser.expect(END, "its end");
    return type;
  }

  private LogicalType type(int depth) {
    if (depth > DEEPEST) {
      throw new IllegalArgumentException(
          "is nested more than %d deep. Read the inner part as a STRING.".formatted(DEEPEST));
    }
    Optional<Matcher> nested = accept(NESTED);
    if (nested.isEmpty()) {
      return simple(expect(SIMPLE, "a type").group().strip());
    }
    LogicalType type =
        switch (Ascii.toUpperCase(nested.get().group(1))) {
          case "ARRAY" -> new ArrayType(type(depth + 1));
          case "MAP" -> map(depth + 1);
          default -> row(depth + 1);
        };
    expect(CLOSE, "'>'");
    return type;
  }

  private LogicalType map(int depth) {
    LogicalType key = type(depth);
    if (!key.getChildren().isEmpty()) {
      throw new IllegalArgumentException(
          "has a nested type as a MAP's key. Use a simple one, such as STRING.");
    }
    expect(COMMA, "','");
    return new MapType(key, type(depth));
  }

  private LogicalType row(int depth) {
    List<RowType.RowField> fields = new ArrayList<>();
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    do {
      Matcher field = expect(FIELD, "a field's name");
      String name = requireNonNullElse(field.group(1), field.group(2));
      if (name.isBlank() || !names.add(name)) {
        throw new IllegalArgumentException(
            "has the field '%s' twice. Give each field a name of its own.".formatted(name));
      }
      fields.add(new RowType.RowField(name, type(depth)));
    } while (accept(COMMA).isPresent());
    return new RowType(fields);
  }

  private static LogicalType simple(String name) {
    String upper = Ascii.toUpperCase(name);
    if (upper.endsWith("NOT NULL")) {
      throw new IllegalArgumentException(
          "says NOT NULL. Remove that, and set 'required: true' on the column.");
    }
    String why = "is not a type";
    try {
      // Alone, Flink's BINARY and VARCHAR hold one byte and one character, which no one means.
      String spelled =
          Map.of("BINARY", "BYTES", "VARBINARY", "BYTES", "VARCHAR", "STRING")
              .getOrDefault(upper, upper);
      LogicalType type = LogicalTypeParser.parse(spelled, TypeParser.class.getClassLoader());
      if (SUPPORTED.contains(type.getTypeRoot())) {
        return type;
      }
    } catch (ValidationException e) {
      why +=
          String.valueOf(e.getMessage()).contains("must be between")
              ? " (" + e.getMessage() + ")"
              : "";
    }
    throw new IllegalArgumentException(
        "'%s' %s. %s"
            .formatted(
                name,
                why,
                Problems.suggest(KNOWN_ELSEWHERE.getOrDefault(upper, name), SIMPLE_TYPES)));
  }

  private Optional<Matcher> accept(Pattern token) {
    Matcher matcher = token.matcher(text).region(position, text.length());
    if (!matcher.lookingAt()) {
      return Optional.empty();
    }
    position = matcher.end();
    return Optional.of(matcher);
  }

  private Matcher expect(Pattern token, String wanted) {
    return accept(token)
        .orElseThrow(() ->
            new IllegalArgumentException(
                "'%s' lacks %s at character %d. Write types like DECIMAL(10,2), ARRAY<INT>, MAP<STRING,INT> or ROW<a INT, b STRING>, in quotes when inside {...}."
                    .formatted(text, wanted, position + 1)));
  }
}
