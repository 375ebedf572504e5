package io.hiveingestion.runtime.hive.read;

import io.hiveingestion.runtime.row.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.MapType;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;

/** Seeded values of any type, and their text, made with nothing that the formats use. */
final class SampleValues {
  private static final int[] CHARACTERS = "ab nN,:\"'\\\n\r\t\1\2\3\4é代😀{[".codePoints().toArray();
  private static final int FIRST_DAY = -719_162;
  private static final int LAST_DAY = 2_932_896;

  private final Random random;
  private final boolean wholeMillis;

  SampleValues(long seed, boolean wholeMillis) {
    this.random = new Random(seed);
    this.wholeMillis = wholeMillis;
  }

  Value next(LogicalType type) {
    Value value = new Value();
    fill(type, value);
    return value;
  }

  private void fill(LogicalType type, Value into) {
    switch (type.getTypeRoot()) {
      case BOOLEAN -> into.setNumber(random.nextInt(2));
      case TINYINT -> into.setNumber((byte) random.nextInt());
      case SMALLINT -> into.setNumber((short) random.nextInt());
      case INTEGER -> into.setNumber(random.nextInt());
      case BIGINT -> into.setNumber(random.nextLong());
      case FLOAT -> into.setReal((float) real(30));
      case DOUBLE -> into.setReal(real(300));
      case DECIMAL -> {
        BigInteger limit =
            BigInteger.TEN.pow(1 + random.nextInt(LogicalTypeChecks.getPrecision(type)));
        BigInteger digits = new BigInteger(130, random).mod(limit);
        into.setUnscaled(random.nextBoolean() ? digits : digits.negate());
      }
      case DATE -> into.setNumber(random.nextInt(FIRST_DAY, LAST_DAY));
      case TIMESTAMP_WITHOUT_TIME_ZONE ->
          into.setTimestamp(
              random.nextInt(4) == 0
                  ? Instant.parse("2025-03-09T02:30:00Z")
                      .toEpochMilli() // Denver's clocks skipped it.
                  : random.nextLong(FIRST_DAY * 86_400_000L, LAST_DAY * 86_400_000L),
              wholeMillis ? 0 : random.nextInt(1_000_000));
      case VARCHAR -> {
        int[] text =
            random.ints(random.nextInt(6), 0, CHARACTERS.length).map(i -> CHARACTERS[i]).toArray();
        into.setText(new String(text, 0, text.length));
      }
      case VARBINARY -> {
        byte[] bytes = new byte[random.nextInt(6)];
        random.nextBytes(bytes);
        into.setBytes(bytes);
      }
      case ROW -> {
        into.setChildren(0);
        type.getChildren().forEach(field -> sometimes(field, into.addChild()));
      }
      case ARRAY, MAP -> {
        into.setChildren(0);
        for (int i = random.nextInt(4); i > 0; i--) {
          if (type instanceof MapType) {
            into.addChild().setText("k\3" + i);
          }
          sometimes(type.getChildren().getLast(), into.addChild());
        }
      }
      default -> throw new IllegalArgumentException(type.toString());
    }
  }

  private double real(int exponents) {
    return random.nextGaussian() * Math.pow(10, random.nextInt(-exponents, exponents));
  }

  private void sometimes(LogicalType type, Value into) {
    if (random.nextInt(8) > 0) {
      fill(type, into);
    }
  }

  static String show(LogicalType type, Value value) {
    if (value.isNull()) {
      return "NULL";
    }
    List<LogicalType> parts = type.getChildren();
    return switch (type.getTypeRoot()) {
      case CHAR, VARCHAR -> "'" + value.text() + "'";
      case VARBINARY -> "x" + HexFormat.of().formatHex(value.copyOfBytes());
      case FLOAT, DOUBLE -> Double.toString(value.real());
      case DECIMAL ->
          new BigDecimal(value.unscaled(), LogicalTypeChecks.getScale(type)).toPlainString();
      case DATE -> LocalDate.ofEpochDay(value.number()).toString();
      case TIMESTAMP_WITHOUT_TIME_ZONE ->
          Instant.ofEpochMilli(value.number()).plusNanos(value.nanos()).toString().replace("Z", "");
      case ROW, ARRAY ->
          IntStream.range(0, value.size())
              .mapToObj(i -> show(parts.get(i % parts.size()), value.child(i)))
              .toList()
              .toString();
      case MAP ->
          IntStream.range(0, value.size() / 2)
              .mapToObj(i ->
                  show(parts.get(0), value.child(2 * i))
                      + "="
                      + show(parts.get(1), value.child(2 * i + 1)))
              .sorted()
              .collect(Collectors.joining(", ", "{", "}"));
      default -> Long.toString(value.number());
    };
  }
}
