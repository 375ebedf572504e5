package io.hiveingestion.runtime.decode.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.ErrorReportConfiguration;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import com.fasterxml.jackson.core.io.ContentReference;
import com.fasterxml.jackson.core.io.IOContext;
import com.fasterxml.jackson.core.json.UTF8StreamJsonParser;
import com.fasterxml.jackson.core.sym.ByteQuadsCanonicalizer;
import com.fasterxml.jackson.core.util.BufferRecycler;
import io.hiveingestion.runtime.decode.TextConverter;
import io.hiveingestion.runtime.row.Rejection;
import io.hiveingestion.runtime.row.Value;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Jackson's strict parser, with additions that save most of its cost on small messages: it starts
 * again on a new message, gives a value's text as a slice of that message, and steps over known
 * keys and plain values.
 */
public final class JsonTokens extends UTF8StreamJsonParser {
  private static final int DEEPEST = 100;

  private static final StreamReadConstraints LIMITS =
      StreamReadConstraints.builder().maxNestingDepth(DEEPEST).build();
  private static final JsonToken[] TOKEN_BY_FIRST_BYTE =
      IntStream.range(0, 128).mapToObj(JsonTokens::tokenOf).toArray(JsonToken[]::new);

  private final Value text = new Value();
  private final JsonTokens outermost;
  private @Nullable JsonTokens inner;
  private int valuesLeft;

  /** Where the last token starts and ends that Jackson has not seen. */
  private int movedStart;

  private int movedEnd;

  /** How many strings this text lies within. */
  int strings;

  JsonTokens(@Nullable JsonTokens outermost) {
    super(
        new IOContext(
            LIMITS,
            StreamWriteConstraints.defaults(),
            ErrorReportConfiguration.defaults(),
            new BufferRecycler(),
            ContentReference.redacted(),
            false),
        JsonParser.Feature.collectDefaults(),
        null,
        null,
        ByteQuadsCanonicalizer.createRoot()
            .makeChild(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES.getMask()),
        new byte[0],
        0,
        0,
        0,
        false);
    this.outermost = outermost == null ? this : outermost;
  }

  /** Moves to the first token of a text that is not blank. */
  void start(byte[] json, int offset, int length) throws IOException {
    while (!_parsingContext.inRoot()) {
      _parsingContext = _parsingContext.clearAndGetParent();
    }
    _inputBuffer = json;
    _inputPtr = offset;
    _inputEnd = offset + length;
    _currInputRow = 1;
    _currInputRowStart = offset;
    _currToken = null;
    _nextToken = null;
    _tokenIncomplete = false;
    movedEnd = -1;
    valuesLeft = Value.MOST_PER_RECORD;
    if (json[offset] == '{') {
      moveTo(offset, offset + 1);
    } else if (nextToken().isNumeric()) {
      // After a number that stands alone, Jackson has taken a space too.
      _inputPtr = offset + _textBuffer.size();
    }
  }

  /**
   * Within an object: moves to the value after a lead that is at that place, if the value is a
   * plain one. Else stays.
   */
  boolean follow(int from, Lead lead) throws IOException {
    byte[] json = _inputBuffer;
    int start = from + lead.length;
    byte first = json[start];
    boolean opens = first == '"' || first == '{' || first == '[';
    int end = opens ? start + 1 : JsonScan.endOfLiteral(json, start, _inputEnd);
    if (end == JsonScan.UNUSUAL) {
      return false;
    }
    if (lead.lines > 0) {
      _currInputRow += lead.lines;
      _currInputRowStart = from + lead.lastLine;
    }
    _parsingContext.expectComma();
    moveTo(start, end);
    return true;
  }

  /** Within an object: goes on after values that were read without the parser, if any were. */
  void resumeAt(int valueEnd) {
    if (valueEnd != _inputPtr) {
      _inputPtr = valueEnd;
      _parsingContext.expectComma();
    }
  }

  /** Within an object, after a whole value or none: moves to its end, if that comes next. */
  boolean leaveObject() {
    if (_inputPtr == _inputEnd || _inputBuffer[_inputPtr] != '}') {
      return false;
    }
    leave(_inputPtr + 1);
    return true;
  }

  /** Takes those bytes as the next token, as Jackson would have. */
  private void moveTo(int start, int end) throws IOException {
    byte first = _inputBuffer[start];
    _inputPtr = end;
    _currToken = TOKEN_BY_FIRST_BYTE[first];
    _tokenIncomplete = first == '"';
    movedStart = start;
    movedEnd = end;
    if (first == '{') {
      createChildObjectContext(-1, -1);
    } else if (first == '[') {
      createChildArrayContext(-1, -1);
    }
  }

  private static JsonToken tokenOf(int firstByte) {
    return switch (firstByte) {
      case '"' -> JsonToken.VALUE_STRING;
      case '{' -> JsonToken.START_OBJECT;
      case '[' -> JsonToken.START_ARRAY;
      case 'n' -> JsonToken.VALUE_NULL;
      case 't' -> JsonToken.VALUE_TRUE;
      case 'f' -> JsonToken.VALUE_FALSE;
      // No reader tells the two kinds of number apart.
      default -> JsonToken.VALUE_NUMBER_FLOAT;
    };
  }

  /** Another parser, on the first token of a text inside this one's. */
  public JsonTokens within(byte[] json, int offset, int length) throws IOException {
    // One that met the end of its input has closed itself.
    JsonTokens tokens = inner == null || inner.isClosed() ? new JsonTokens(outermost) : inner;
    inner = tokens;
    tokens.strings = strings;
    tokens.start(json, offset, length);
    return tokens;
  }

  /** Refuses anything but white space after the value. */
  void finish() {
    for (int i = _inputPtr; i < _inputEnd; i++) {
      if (!TextConverter.isSpace(_inputBuffer[i])) {
        throw Rejection.of(
            Rejection.Code.MALFORMED,
            _inputBuffer,
            i,
            _inputEnd - i,
            "follows the end of the JSON value. Send one value in each message.");
      }
    }
  }

  /** Bounds the memory that one message can take. */
  void countValues(int count) {
    outermost.valuesLeft -= count;
    if (outermost.valuesLeft < 0) {
      throw new Rejection(
          Rejection.Code.TOO_LARGE,
          "The record has more than %d values. Read its largest part as a STRING."
              .formatted(Value.MOST_PER_RECORD));
    }
  }

  byte[] message() {
    return _inputBuffer;
  }

  int end() {
    return _inputEnd;
  }

  /** Where the value that was just moved to begins. */
  int valueStart() {
    if (_inputPtr == movedEnd) {
      return movedStart;
    }
    return _inputPtr
        - switch (_currToken) {
          case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> _textBuffer.size();
          case VALUE_TRUE, VALUE_NULL -> 4;
          case VALUE_FALSE -> 5;
          default -> 1;
        };
  }

  /** Where the value that was just read or skipped ends. */
  int valueEnd() {
    return _inputPtr;
  }

  void skipValue() throws IOException {
    if (_tokenIncomplete) {
      if (!passPlainString()) {
        _skipString();
      }
    } else if (_currToken.isStructStart()) {
      skipContainer();
    }
  }

  /** Skips the value, and gives its JSON as it was sent, to be read later. */
  public void sliceValue(Value into) throws IOException {
    int start = valueStart();
    skipValue();
    into.setBytes(_inputBuffer, start, _inputPtr - start);
  }

  /** Jumps over the object that was just moved to, if it is these bytes, which are valid JSON. */
  public boolean skipKnownObject(byte[] known) throws IOException {
    int start = valueStart();
    int end = start + known.length;
    if (end > _inputEnd || !Arrays.equals(_inputBuffer, start, end, known, 0, known.length)) {
      return false;
    }
    _inputPtr = end - 1;
    nextToken();
    return true;
  }

  /** The object or array that holds the value that was just moved to. */
  JsonStreamContext container() {
    return _currToken.isStructStart() ? _parsingContext.getParent() : _parsingContext;
  }

  /** Skips what is left of a value that was given up halfway. */
  @SuppressWarnings("ReferenceEquality")
  void returnTo(JsonStreamContext container) throws IOException {
    while (_parsingContext != container) {
      nextToken();
    }
    if (_tokenIncomplete) {
      _skipString();
    }
  }

  /** Reads the value as well-formed UTF-8: a string's content, or else its JSON as it was sent. */
  public Value readText() throws IOException {
    int start = valueStart();
    if (!_tokenIncomplete) {
      if (_currToken.isStructStart()) {
        skipContainer();
        TextConverter.requireUtf8(_inputBuffer, start, _inputPtr - start);
      }
      text.setBytes(_inputBuffer, start, _inputPtr - start);
    } else if (passPlainString()) {
      text.setBytes(_inputBuffer, start + 1, _inputPtr - start - 2);
    } else if (!passString(EscapedString.read(_inputBuffer, _inputPtr, _inputEnd, text))) {
      finishToken();
      TextConverter.requireUtf8(_inputBuffer, start, _inputPtr - start);
      text.setBytesOrNull(
          encode(CharBuffer.wrap(getTextCharacters(), getTextOffset(), getTextLength())));
    }
    return text;
  }

  static ByteBuffer encode(CharBuffer characters) {
    try {
      return UTF_8.newEncoder().encode(characters);
    } catch (CharacterCodingException e) {
      throw new Rejection(
          Rejection.Code.BAD_VALUE,
          "has half of a \\u surrogate pair, which is no character. Do not cut text inside an emoji.");
    }
  }

  @Override
  protected JsonParseException _constructReadException(String message, JsonLocation place) {
    return new BadJson(message, place);
  }

  @Override
  protected void _reportInvalidEOF(String where, JsonToken token) throws JsonParseException {
    throw new BadJson("Unexpected end-of-input" + where, currentLocation());
  }

  private void skipContainer() throws IOException {
    int end =
        JsonScan.endOfValue(
            _inputBuffer,
            _inputPtr - 1,
            _inputEnd,
            DEEPEST - _parsingContext.getNestingDepth() + 1);
    if (end == JsonScan.UNUSUAL) {
      skipChildren();
    } else {
      leave(end);
    }
  }

  private void leave(int end) {
    _inputPtr = end;
    _currToken = _parsingContext.inObject() ? JsonToken.END_OBJECT : JsonToken.END_ARRAY;
    _parsingContext = _parsingContext.clearAndGetParent();
  }

  /** Moves past a string that has no escape, so that its bytes are its content. Else stays. */
  private boolean passPlainString() {
    return passString(JsonScan.endOfString(_inputBuffer, _inputPtr, _inputEnd));
  }

  private boolean passString(int end) {
    if (end == JsonScan.UNUSUAL) {
      return false;
    }
    _inputPtr = end;
    _tokenIncomplete = false;
    return true;
  }
}
