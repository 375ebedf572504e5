package io.hiveingestion.runtime.decode.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import io.hiveingestion.runtime.decode.TextConverter;
import io.hiveingestion.runtime.row.Rejection;
import io.hiveingestion.runtime.row.Value;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.regex.Pattern;

/** Runs a reader over one whole JSON text after another, and turns bad syntax into a rejection. */
final class JsonParsing {
  private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(UTF_8);
  private static final Pattern JACKSON_ADVICE =
      Pattern.compile("(?s)( \\(start marker|: enable `| \\(for |, from `[^`]*`).*");

  /** A parser remembers every key that it meets, so it is replaced after this much input. */
  private static final int BYTES_PER_PARSER = 8 << 20;

  private JsonTokens json = new JsonTokens(null);
  private int bytesRead;

  /** A blank text leaves the value as it is. */
  void parse(byte[] text, int offset, int length, JsonReader reader, Value into) {
    int end = offset + length;
    boolean marked =
        length >= 3
            && text[offset] < 0
            && Arrays.equals(text, offset, offset + 3, BYTE_ORDER_MARK, 0, 3);
    int start = marked ? offset + 3 : offset;
    while (start < end && TextConverter.isSpace(text[start])) {
      start++;
    }
    if (start == end) {
      return;
    }
    bytesRead += length;
    if (bytesRead > BYTES_PER_PARSER) {
      bytesRead = 0;
      json = new JsonTokens(null);
    }
    try {
      json.start(text, start, end - start);
      reader.read(json, into);
      json.finish();
    } catch (JsonProcessingException e) {
      // One that met the end of its input has closed itself.
      json = new JsonTokens(null);
      throw rejection(e);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Rejection rejection(JsonProcessingException error) {
    String cause = JACKSON_ADVICE.matcher(error.getOriginalMessage()).replaceFirst("");
    if (error instanceof StreamConstraintsException) {
      return new Rejection(Rejection.Code.TOO_LARGE, cause + ").");
    }
    JsonLocation place = requireNonNullElse(error.getLocation(), JsonLocation.NA);
    return new Rejection(
        Rejection.Code.MALFORMED,
        "Not valid JSON at line "
            + place.getLineNr()
            + ", column "
            + place.getColumnNr()
            + ": "
            + cause
            + ". Send JSON in UTF-8.");
  }
}
