package io.hiveingestion.benchmarks;

import static java.util.stream.Collectors.joining;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.avro.io.Encoder;
import org.apache.avro.io.EncoderFactory;

/** Inputs of many shapes, each small and then large in one respect, which is ten times. */
final class Shapes {
  record Growth(String name, String what, Shape small, Shape large) {}

  private static final int RECORDS = 500_000;
  private static final String COLUMNS =
      "columns: [{name: id, type: BIGINT}, {name: name, type: STRING}, {name: amount, type: DOUBLE}]";
  private static final String TEXT_COLUMN = "columns: [{name: body, type: STRING}]";
  private static final String AVRO_SCHEMA =
      """
      {"type":"record","name":"r","fields":[{"name":"id","type":"long"},{"name":"name","type":"string"},{"name":"amount","type":"double"}]}\
      """;

  static final Shape JSON = Shape.of("json", RECORDS, COLUMNS, Shapes::row);

  private Shapes() {}

  static List<Growth> all() {
    return List.of(
        moreRecords(JSON),
        moreRecords(
            Shape.of(
                "csv",
                RECORDS,
                "format: csv, " + COLUMNS,
                (number, random) -> number + "," + name(random) + "," + amount(random))),
        moreRecords(Shape.of("raw", RECORDS, "format: raw, " + TEXT_COLUMN, Shapes::row)),
        moreRecords(
            Shape.ofBytes(
                "avro",
                RECORDS,
                "format: avro, avro: {schema: '%s'}".formatted(AVRO_SCHEMA),
                Shapes::avro)),
        moreRecords(
            change(
                "debezium",
                "{\"op\":\"c\",\"ts_ms\":1593464400000,\"before\":null,\"after\":",
                "}")),
        moreRecords(
            change(
                "canal",
                "{\"type\":\"INSERT\",\"isDdl\":false,\"es\":1593464400000,\"data\":[",
                "]}")),
        moreRecords(change("maxwell", "{\"type\":\"insert\",\"ts\":1593464400,\"data\":", "}")),
        moreRecords(longText("non_ascii", "größe", "手机", "чай", "😀", "sale")),
        moreRecords(
            longText("escaped", "\\\"so\\\"", "line\\n", "\\u624b\\u673a", "C:\\\\tmp", "sale")),
        moreRecords(shuffled()),
        moreRecords(halfBad()),
        moreRecords(joined("three_joins", 3, 100_000).sized(RECORDS)),
        growing("columns", "%d columns", 50, Shapes::columns),
        growing("nesting", "%d levels", 9, Shapes::nested),
        growing("large_records", "%d KB", 100, Shapes::large),
        growing("partitions", "%d an hour", 100, Shapes::partitions),
        growing("dimension", "%,d rows", 1_000_000, rows -> joined("dimension", 1, rows)),
        new Growth(
            "parallelism",
            "1, then 2",
            JSON.sized(40 * RECORDS).atParallelism(1),
            JSON.sized(40 * RECORDS)));
  }

  private static Growth moreRecords(Shape shape) {
    return new Growth(
        shape.name(),
        "%,d records".formatted(shape.fullSize()),
        shape,
        shape.sized(10 * shape.fullSize()));
  }

  private static Growth growing(String name, String what, int size, IntFunction<Shape> shape) {
    return new Growth(name, what.formatted(size), shape.apply(size), shape.apply(10 * size));
  }

  private static String row(long number, Random random) {
    return "{\"id\":"
        + number
        + ",\"name\":\""
        + name(random)
        + "\",\"amount\":"
        + amount(random)
        + "}";
  }

  private static String name(Random random) {
    return "name-" + random.nextInt(100_000);
  }

  private static double amount(Random random) {
    return random.nextInt(100_000) / 100.0;
  }

  private static byte[] avro(long number, Random random) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      Encoder encoder = EncoderFactory.get().directBinaryEncoder(bytes, null);
      encoder.writeLong(number);
      encoder.writeString(name(random));
      encoder.writeDouble(amount(random));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private static Shape change(String format, String before, String after) {
    return Shape.of(
        format,
        RECORDS,
        "format: %s, %s".formatted(format, COLUMNS),
        (number, random) -> before + row(number, random) + after);
  }

  private static Shape longText(String name, String... words) {
    return Shape.of(
        name, RECORDS / 10, TEXT_COLUMN, (number, random) -> body(200, List.of(words), random));
  }

  private static Shape large(int kilobytes) {
    List<String> words =
        IntStream.range(1_000, 10_000).mapToObj(number -> "word_" + number).toList();
    return Shape.of(
        "large_records",
        3_000,
        TEXT_COLUMN,
        (number, random) -> body(100 * kilobytes, words, random));
  }

  private static String body(int length, List<String> words, Random random) {
    return random
        .ints(length, 0, words.size())
        .mapToObj(words::get)
        .collect(joining(" ", "{\"body\":\"", "\"}"));
  }

  private static Shape columns(int count) {
    return Shape.of(
        "columns",
        RECORDS / 2,
        mixedColumns(count),
        (number, random) -> object(fields(count, random)));
  }

  private static Shape shuffled() {
    return Shape.of(
        "shuffled",
        RECORDS / 2,
        mixedColumns(20),
        (number, random) -> {
          List<String> fields = new ArrayList<>(fields(20, random));
          Collections.shuffle(fields, random);
          return object(fields);
        });
  }

  private static String mixedColumns(int count) {
    return IntStream.range(0, count)
        .mapToObj(i -> "{name: c%d, type: %s}".formatted(i, i % 2 == 0 ? "INT" : "STRING"))
        .collect(joining(", ", "columns: [", "]"));
  }

  private static List<String> fields(int count, Random random) {
    return IntStream.range(0, count)
        .mapToObj(i ->
            "\"c"
                + i
                + "\":"
                + (i % 2 == 0 ? random.nextInt(1_000) : "\"v" + random.nextInt(100) + "\""))
        .toList();
  }

  private static String object(List<String> fields) {
    return "{" + String.join(",", fields) + "}";
  }

  /** The value at the bottom is picked by a path: a metastore takes no type that is so deep. */
  private static Shape nested(int levels) {
    return Shape.of(
        "nesting",
        6 * RECORDS,
        "columns: [{name: id, type: BIGINT, path: %sid}]".formatted("a.".repeat(levels)),
        (number, random) -> "{\"a\":".repeat(levels) + row(number, random) + "}".repeat(levels));
  }

  /** A quarter is cut off, and a quarter has text for a number. */
  private static Shape halfBad() {
    return Shape.of(
            "half_bad",
            RECORDS,
            COLUMNS,
            (number, random) ->
                switch ((int) (number % 4)) {
                  case 0 -> row(number, random).substring(0, 20);
                  case 1 -> row(number, random).replace("\"id\":" + number, "\"id\":\"none\"");
                  default -> row(number, random);
                })
        .withRowShare(0.5);
  }

  private static Shape partitions(int shops) {
    return Shape.of(
            "partitions",
            4 * RECORDS,
            COLUMNS.replace("]", ", {name: shop, type: INT}]"),
            (number, random) ->
                row(number, random).replace("}", ",\"shop\":" + random.nextInt(shops) + "}"))
        .partitionedBy("shop");
  }

  private static Shape joined(String name, int joins, int rows) {
    IntFunction<String> table = i -> "%s_%d_%d".formatted(name, rows, i);
    return Shape.of(
            name, 10 * RECORDS, COLUMNS, (number, random) -> row(random.nextInt(rows), random))
        .joining(
            IntStream.range(0, joins)
                .mapToObj(i ->
                    "{name: d%d, table: default.%s, keys: {key%1$d: id}}"
                        .formatted(i, table.apply(i)))
                .collect(joining(", ")),
            tables ->
                IntStream.range(0, joins)
                    .forEach(i ->
                        tables.create(
                            table.apply(i),
                            Tables.Format.PARQUET,
                            "key%d bigint, label%1$d string".formatted(i),
                            "SELECT n AS key%d, 'label-' || n AS label%1$d FROM range(%d) AS numbers(n)"
                                .formatted(i, rows))));
  }
}
