package io.hiveingestion.runtime.decode.change;

import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.primitives.Bytes;
import com.google.common.primitives.Ints;
import io.hiveingestion.runtime.decode.FieldPath;
import io.hiveingestion.runtime.decode.TextConverter;
import io.hiveingestion.runtime.decode.json.EitherReader;
import io.hiveingestion.runtime.decode.json.Encoding;
import io.hiveingestion.runtime.decode.json.JsonReader;
import io.hiveingestion.runtime.decode.json.PathTree;
import io.hiveingestion.runtime.row.Rejection;
import io.hiveingestion.runtime.row.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.ZoneOffset;
import org.apache.flink.table.types.logical.IntType;
import org.apache.flink.table.types.logical.VarBinaryType;
import org.jspecify.annotations.Nullable;

/**
 * Reads the numbers that Debezium sends as base64, and gives their digits to a column's converter.
 */
final class ConnectNumbers {
  /** Far beyond any column type, and small enough to be written out. */
  private static final int MOST_DIGITS = 1000;

  private final TextConverter column;
  private final JsonReader plain;
  private final TextConverter base64 =
      TextConverter.to(new VarBinaryType(MOST_DIGITS), null, ZoneOffset.UTC);
  private final Value bytes = new Value();

  ConnectNumbers(TextConverter column, JsonReader plain) {
    this.column = column;
    this.plain = plain;
  }

  /** A string is the unscaled integer. With {@code decimal.format=numeric} it is a JSON number. */
  JsonReader decimal(JsonNode scaleInSchema) {
    Integer scale = Ints.tryParse(scaleInSchema.asText());
    return ifString((text, offset, length, into) -> {
      base64.convert(text, offset, length, bytes);
      convert(bytes, scale, into);
    });
  }

  JsonReader variableScale() {
    PathTree tree = new PathTree();
    tree.add(
        FieldPath.of("scale"),
        0,
        "scale",
        Encoding.PLAIN.reader(new IntType(), null, ZoneOffset.UTC));
    tree.add(FieldPath.of("value"), 1, "value", JsonReader.of(base64));
    JsonReader reader = tree.recordReader();
    Value parts = new Value();
    JsonReader objects =
        (json, into) -> {
          parts.setChildren(2);
          reader.read(json, parts);
          convert(
              parts.child(1), parts.child(0).isNull() ? null : (int) parts.child(0).number(), into);
        };
    return new EitherReader(JsonToken.START_OBJECT, objects, plain);
  }

  /** The lowest byte comes first. */
  JsonReader bits() {
    return ifString((text, offset, length, into) -> {
      base64.convert(text, offset, length, bytes);
      byte[] bits = bytes.copyOfBytes();
      Bytes.reverse(bits);
      column.convert(new BigInteger(1, bits).toString(), into);
    });
  }

  /** With no schema, a string that could be base64 has no known scale, even if it is all digits. */
  JsonReader unknown() {
    JsonReader others = variableScale();
    JsonReader strings =
        JsonReader.of((text, offset, length, into) -> {
          if (couldBeBase64(text, offset, length)) {
            throw Rejection.of(
                Rejection.Code.AMBIGUOUS,
                text,
                offset,
                length,
                "could be a decimal in base64, whose scale only a schema tells. Send the schema, or set the connector's decimal.handling.mode to string or double; read a string of plain digits as STRING, and CAST it.");
          }
          column.convert(text, offset, length, into);
        });
    return new EitherReader(JsonToken.VALUE_STRING, strings, others);
  }

  private JsonReader ifString(TextConverter converter) {
    return new EitherReader(JsonToken.VALUE_STRING, JsonReader.of(converter), plain);
  }

  private void convert(Value unscaled, @Nullable Integer scale, Value into) {
    if (unscaled.isNull()
        || unscaled.size() == 0
        || scale == null
        || Math.abs((long) scale) > MOST_DIGITS) {
      throw new Rejection(
          Rejection.Code.BAD_VALUE,
          "is not a decimal with a value and a scale of at most %d. Check the column's type, and the connector's decimal.handling.mode."
              .formatted(MOST_DIGITS));
    }
    BigInteger digits = new BigInteger(unscaled.bytes(), unscaled.offset(), unscaled.size());
    column.convert(new BigDecimal(digits, scale).toPlainString(), into);
  }

  private static boolean couldBeBase64(byte[] text, int offset, int length) {
    if (length == 0 || length % 4 != 0) {
      return false;
    }
    for (int i = offset; i < offset + length; i++) {
      if (!Character.isLetterOrDigit(text[i]) && "+/=".indexOf(text[i]) < 0) {
        return false;
      }
    }
    return true;
  }
}
