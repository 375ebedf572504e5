package io.hiveingestion.runtime.decode;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import ch.randelshofer.fastdoubleparser.JavaFloatParser;
import io.hiveingestion.runtime.row.Rejection;
import io.hiveingestion.runtime.row.Value;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;

/** Reads the nearest FLOAT or DOUBLE, and refuses a number that would become infinite or zero. */
final class RealNumberConverter implements TextConverter {
  private final LogicalType type;
  private final boolean single;

  RealNumberConverter(LogicalType type) {
    this.type = type;
    this.single = type.is(LogicalTypeRoot.FLOAT);
  }

  @Override
  public void convert(byte[] text, int offset, int length, Value into) {
    double number;
    try {
      number =
          single
              ? JavaFloatParser.parseFloat(text, offset, length)
              : JavaDoubleParser.parseDouble(text, offset, length);
    } catch (NumberFormatException e) {
      throw ExactNumberConverter.notANumber(text, offset, length);
    }
    boolean endsInLetter = text[offset + length - 1] > '9';
    if (endsInLetter && Double.isFinite(number)) {
      // Java would read "5d", five days, as a literal.
      throw ExactNumberConverter.notANumber(text, offset, length);
    }
    if (Double.isInfinite(number) ? !endsInLetter : number == 0 && !isZero(text, offset, length)) {
      throw Rejection.of(
          Rejection.Code.BAD_VALUE,
          text,
          offset,
          length,
          "is out of range for " + type + ". Use a wider type, or STRING.");
    }
    into.setReal(number);
  }

  private static boolean isZero(byte[] text, int offset, int length) {
    for (int i = offset; i < offset + length && text[i] <= '9'; i++) {
      if (text[i] > '0') {
        return false;
      }
    }
    return true;
  }
}
