package io.hiveingestion.cli.infer;

import io.hiveingestion.runtime.decode.TextConverter;
import io.hiveingestion.runtime.row.Rejection;
import io.hiveingestion.runtime.row.TypeParser;
import io.hiveingestion.runtime.row.Value;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.flink.table.types.logical.DecimalType;
import org.jspecify.annotations.Nullable;

/** The type for some texts or numbers. It leaves room for the values that the sample lacks. */
final class SimpleTypes {
  static final String STRING = "STRING";
  static final String TIMESTAMP = "TIMESTAMP";
  static final String HOUR_FORMAT = "yyyyMMddHH";

  /** With a leading zero or plus, it is a code or a telephone number. */
  private static final Pattern NUMBER =
      Pattern.compile("-?(0|[1-9]\\d{0,99})(\\.\\d{1,99})?([eE][-+]?\\d{1,3})?");

  private static final Pattern YEAR_FIRST = Pattern.compile("\\d{4}[-/].*");
  private static final Pattern TIME_NAME =
      Pattern.compile(
          "(.*_)?(ts|at|time|date|timestamp|datetime|epoch|created|updated|modified)(_(s|ms|us|ns|millis|utc))?");

  /** From 2001 to 2096, in any unit. */
  private static final Pattern EPOCH = Pattern.compile("[1-3]\\d{9}(\\d{3}){0,3}(\\.\\d+)?");

  private static final Pattern TEN_DIGITS_OF_HOUR = Pattern.compile("(19|20)\\d{8}");

  private SimpleTypes() {}

  /** For texts that may stand for anything, as in CSV. */
  static String ofUntyped(String name, List<String> texts) {
    List<String> given = given(texts);
    if (all(given, NUMBER)) {
      return isEpoch(name, given)
          ? TIMESTAMP
          : number(given.stream().map(BigDecimal::new).toList(), given);
    }
    return all(given, Pattern.compile("(?i)true|false")) ? "BOOLEAN" : ofStrings(name, given);
  }

  /** For what the producer sent as strings. Their digits are an id, and stay text. */
  static String ofStrings(String name, List<String> texts) {
    List<String> given = given(texts);
    if (isEpoch(name, given)) {
      return TIMESTAMP;
    }
    if (!all(given, YEAR_FIRST) || !allConvert(given, TIMESTAMP)) {
      return STRING;
    }
    return given.stream().anyMatch(text -> text.contains(":")) ? TIMESTAMP : "DATE";
  }

  static boolean isEpoch(String name, List<String> texts) {
    return TIME_NAME.matcher(name).matches()
        && all(texts, EPOCH)
        && !isHour(name, texts)
        && allConvert(texts, TIMESTAMP);
  }

  /** As epoch seconds, these would be times around 2034. */
  static boolean isHour(String name, List<String> texts) {
    List<String> given = given(texts);
    return TIME_NAME.matcher(name).matches()
        && all(given, TEN_DIGITS_OF_HOUR)
        && allConvert(given, TIMESTAMP, HOUR_FORMAT);
  }

  /** For a STRING whose values look like a type that only the user can settle. */
  static Optional<String> hint(String name, List<String> texts) {
    List<String> given = given(texts);
    if (all(given, Pattern.compile("\\d\\d?[-/.]\\d\\d?[-/.]\\d{4}([ T].*)?"))) {
      return Optional.of(
          "%s looks like a date. To read it as one, make it a DATE or a TIMESTAMP with a timeFormat, such as dd/MM/yyyy."
              .formatted(name));
    }
    return all(given, Pattern.compile("-?\\d[\\d.,]*"))
            && given.stream().anyMatch(text -> text.contains(","))
        ? Optional.of(
            "%s looks like a number. To read it as one, make it a DECIMAL with a numberFormat, '1,234.5' or '1.234,5'."
                .formatted(name))
        : Optional.empty();
  }

  private static String number(List<BigDecimal> numbers, List<String> texts) {
    if (allConvert(texts, "BIGINT")
        && texts.stream().noneMatch(text -> text.matches(".*[.eE].*"))) {
      return "BIGINT";
    }
    boolean fitsDouble =
        numbers.stream()
            .allMatch(number ->
                Double.isFinite(number.doubleValue())
                    && BigDecimal.valueOf(number.doubleValue()).compareTo(number) == 0);
    int scale = numbers.stream().mapToInt(BigDecimal::scale).reduce(0, Math::max);
    boolean whole = texts.stream().allMatch(text -> text.matches("-?\\d+"));
    if (!whole && fitsDouble && allConvert(texts, "DOUBLE")) {
      return "DOUBLE";
    }
    String decimal = "DECIMAL(38," + scale + ")";
    return scale <= DecimalType.MAX_PRECISION && allConvert(texts, decimal) ? decimal : STRING;
  }

  private static boolean allConvert(List<String> texts, String type) {
    return allConvert(texts, type, null);
  }

  private static boolean allConvert(List<String> texts, String type, @Nullable String format) {
    TextConverter converter = TextConverter.to(TypeParser.parse(type), format, ZoneOffset.UTC);
    try {
      texts.forEach(text -> converter.convert(text, new Value()));
      return true;
    } catch (Rejection rejection) {
      return false;
    }
  }

  private static List<String> given(List<String> texts) {
    return texts.stream().map(String::strip).filter(text -> !text.isEmpty()).toList();
  }

  private static boolean all(List<String> texts, Pattern form) {
    return !texts.isEmpty() && texts.stream().allMatch(form.asMatchPredicate());
  }
}
