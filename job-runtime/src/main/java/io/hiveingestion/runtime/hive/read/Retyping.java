package io.hiveingestion.runtime.hive.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hiveingestion.crds.check.Problems;
import io.hiveingestion.runtime.decode.TextConverter;
import io.hiveingestion.runtime.hive.HiveTypes;
import io.hiveingestion.runtime.hive.ValueText;
import io.hiveingestion.runtime.row.Rejection;
import io.hiveingestion.runtime.row.TypeParser;
import io.hiveingestion.runtime.row.Value;
import java.time.ZoneOffset;
import java.util.function.Consumer;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;

/** Turns a simple value of a file's type into one of its column's, which may have changed since. */
final class Retyping {
  private Retyping() {}

  /** The result throws a {@link Rejection} for a value that the column cannot hold. */
  static Consumer<Value> of(String column, String storedType, LogicalType wanted) {
    LogicalType stored =
        new Problems()
            .attempt(column, () -> TypeParser.parse(storedType))
            .filter(type -> type.getChildren().isEmpty() && wanted.getChildren().isEmpty())
            .orElseThrow(() -> new Misfit(column, storedType, wanted));
    if (isBytes(stored) && isBytes(wanted)) {
      return wanted.is(LogicalTypeRoot.CHAR) ? Retyping::unpad : value -> {};
    }
    // Any other widening leaves a Value as it is.
    boolean rescaled =
        wanted.is(LogicalTypeRoot.DECIMAL)
            && stored.is(LogicalTypeFamily.EXACT_NUMERIC)
            && LogicalTypeChecks.getScale(stored) != LogicalTypeChecks.getScale(wanted);
    if (!rescaled && HiveTypes.fits(stored, wanted)) {
      return value -> {};
    }
    ValueText text = ValueText.forType(stored);
    TextConverter converter = TextConverter.to(wanted, null, ZoneOffset.UTC);
    return value -> {
      byte[] bytes = text.of(value).getBytes(UTF_8);
      try {
        converter.convert(bytes, 0, bytes.length, value);
      } catch (Rejection rejection) {
        throw rejection.in(column);
      }
    };
  }

  /** Some formats pad a CHAR, and Hive takes no notice of the padding. */
  static void unpad(Value text) {
    int size = text.size();
    while (size > 0 && text.bytes()[text.offset() + size - 1] == ' ') {
      size--;
    }
    text.setBytes(text.bytes(), text.offset(), size);
  }

  private static boolean isBytes(LogicalType type) {
    return type.isAnyOf(LogicalTypeFamily.CHARACTER_STRING, LogicalTypeFamily.BINARY_STRING);
  }
}
