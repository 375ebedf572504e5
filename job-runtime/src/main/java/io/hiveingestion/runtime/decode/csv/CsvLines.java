package io.hiveingestion.runtime.decode.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hiveingestion.crds.spec.CsvSpec;
import io.hiveingestion.runtime.decode.TextConverter;
import io.hiveingestion.runtime.row.Rejection;
import io.hiveingestion.runtime.row.Value;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Splits CSV into lines of fields, each a slice of the message unless it holds an escape. The CSV
 * libraries make a String of each field, which would cost more than the rest of a record's path.
 */
final class CsvLines {
  /** Equal to no byte. */
  private static final int NONE = 1000;

  private final byte[] delimiter;
  private final int quote;
  private final int escape;
  private final byte @Nullable [] nullText;

  /** The bytes at which a field without quotes needs a second look. */
  private final boolean[] special = new boolean[256];

  private byte[] text = {};
  private int at;
  private int end;

  CsvLines(CsvSpec spec) {
    delimiter = spec.delimiter().getBytes(UTF_8);
    quote = character(spec.quote());
    // A quote that escapes itself is how CSV is written anyway.
    escape = character(spec.escape()) == quote ? NONE : character(spec.escape());
    nullText = spec.nullText() == null ? null : spec.nullText().getBytes(UTF_8);
    IntStream.of(delimiter[0], escape, '\r', '\n')
        .filter(character -> character != NONE)
        .forEach(character -> special[character & 0xFF] = true);
  }

  @SuppressWarnings("ReferenceEquality") // As in Value, an unchanged reference is not stored.
  void start(byte[] message, int offset, int length) {
    if (text != message) {
      text = message;
    }
    at = TextConverter.startOfText(message, offset, length);
    end = offset + length;
  }

  /** Moves past lines that are empty, or hold only spaces. */
  boolean hasNext() {
    for (int next = at; next < end; next++) {
      if (isLineEnd(text[next])) {
        at = next + 1;
      } else if (text[next] != ' ') {
        return true;
      }
    }
    return false;
  }

  /** Reads a line, which must have as many fields as are given. */
  void next(Value[] fields) {
    int start = at;
    readField(fields[0]);
    int count = 1;
    for (; at < end && !isLineEnd(text[at]); count++) {
      at += delimiter.length;
      readField(fields[Math.min(count, fields.length - 1)]);
    }
    if (count != fields.length) {
      throw refuse(
          Rejection.Code.MALFORMED,
          start,
          "has %d fields between '%s', for %d columns. Check csv.delimiter, list a column for each field, and quote a field that holds the delimiter."
              .formatted(count, new String(delimiter, UTF_8), fields.length));
    }
    if (at - start == (count - 1) * delimiter.length) {
      throw refuse(
          Rejection.Code.AMBIGUOUS,
          start,
          "is only delimiters: a row of empty values, or a spreadsheet's blank row. Leave the line out, or quote a field.");
    }
  }

  private void readField(Value field) {
    if (at < end && text[at] == quote) {
      readQuoted(field);
    } else {
      readBare(field);
    }
  }

  private void readBare(Value field) {
    int start = at;
    boolean escaped = false;
    int next = start;
    for (; next < end; next++) {
      if (special[text[next] & 0xFF]) {
        if (escapes(next)) {
          escaped = true;
          next++;
        } else if (endsField(next)) {
          break;
        }
      }
    }
    at = next;
    refusePaddedQuote(start);
    if (nullText != null && Arrays.equals(text, start, at, nullText, 0, nullText.length)) {
      field.setNull();
    } else if (escaped) {
      unescape(start, at, NONE, field);
    } else {
      field.setBytes(text, start, at - start);
    }
  }

  private void readQuoted(Value field) {
    int start = at + 1;
    boolean escaped = false;
    int next = start;
    for (; next < end; next++) {
      if (escapes(next) || (text[next] == quote && next + 1 < end && text[next + 1] == quote)) {
        escaped = true;
        next++;
      } else if (text[next] == quote) {
        break;
      }
    }
    if (next == end) {
      throw refuse(
          Rejection.Code.MALFORMED,
          at,
          "has no closing quote. Send a whole record in each message, or set csv.quote to '' if fields are never quoted.");
    }
    if (next + 1 < end && !endsField(next + 1)) {
      throw refuse(
          Rejection.Code.MALFORMED,
          at,
          "goes on after its closing quote. Double a quote that is inside a field, and check csv.delimiter and csv.escape.");
    }
    at = next + 1;
    if (escaped) {
      unescape(start, next, quote, field);
    } else {
      field.setBytes(text, start, next - start);
    }
  }

  private void refusePaddedQuote(int start) {
    int first = start;
    while (first < at && text[first] == ' ') {
      first++;
    }
    if (first < at && text[first] == quote) {
      throw refuse(
          Rejection.Code.AMBIGUOUS,
          start,
          "has a space before its quote, which may or may not be part of the value. Remove the space, or add it to csv.delimiter.");
    }
  }

  private void unescape(int from, int to, int doubled, Value field) {
    byte[] content = new byte[to - from];
    int size = 0;
    for (int i = from; i < to; i++) {
      if (text[i] == doubled || escapes(i)) {
        i++;
      }
      content[size++] = text[i];
    }
    field.setBytes(content, 0, size);
  }

  /** Before a character that has no special meaning, an escape is part of the value. */
  private boolean escapes(int index) {
    return text[index] == escape
        && index + 1 < end
        && (special[text[index + 1] & 0xFF] || text[index + 1] == quote);
  }

  private boolean endsField(int index) {
    if (text[index] != delimiter[0]) {
      return isLineEnd(text[index]);
    }
    int after = index + delimiter.length;
    return delimiter.length == 1
        || (after <= end && Arrays.equals(text, index, after, delimiter, 0, delimiter.length));
  }

  /** Quotes the text from the given place to the end of its line. */
  private Rejection refuse(Rejection.Code code, int start, String why) {
    int lineEnd = start;
    while (lineEnd < end && !isLineEnd(text[lineEnd])) {
      lineEnd++;
    }
    return Rejection.of(code, text, start, lineEnd - start, why);
  }

  private static boolean isLineEnd(byte character) {
    return character == '\n' || character == '\r';
  }

  private static int character(@Nullable String option) {
    return option == null || option.isEmpty() ? NONE : option.charAt(0);
  }
}
