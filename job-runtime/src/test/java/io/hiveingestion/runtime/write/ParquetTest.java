package io.hiveingestion.runtime.write;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Lists;
import io.hiveingestion.runtime.Outcome;
import io.hiveingestion.runtime.TestSpec;
import io.hiveingestion.runtime.row.Value;
import io.hiveingestion.runtime.write.parquet.ParquetFormat;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.table.types.logical.IntType;
import org.apache.flink.table.types.logical.RowType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Random schemas and values, which DuckDB must read from our Parquet just as it reads them from the
 * JSON.
 */
class ParquetTest {
  private static final ObjectMapper JSON = new ObjectMapper();

  /** A type in our spelling and in DuckDB's, and a source of its values. */
  private record Column(String ours, String duckdb, Supplier<Object> values) {}

  private Random random;

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12})
  void anyRowsReadBackTheSameEvenMerged(int seed, @TempDir Path folder) throws IOException {
    random = new Random(seed);
    // The first is long enough for many pages, and for dictionaries that fill up.
    int count = seed == 1 ? 70_000 : 1 + random.nextInt(2_000);
    List<Column> columns =
        seed == 1
            ? IntStream.range(0, 22)
                .mapToObj(kind -> simple(kind % 11, kind < 11 ? 40 : 60_000))
                .toList()
            : Stream.generate(() -> column(3)).limit(6).toList();
    Column row = row(columns);
    List<String> messages =
        Stream.generate(() -> JSON.valueToTree(row.values().get()).toString())
            .limit(count)
            .toList();
    Path sent = Files.write(folder.resolve("sent.jsonl"), messages);

    TestSpec spec = TestSpec.of(fields(columns, "f%d %s", Column::ours).toArray(String[]::new));
    Outcome outcome = Outcome.of(spec, messages.toArray(String[]::new));
    List<Path> pieces = new ArrayList<>();
    for (List<String> some : Lists.partition(messages, 1 + count / 5)) {
      pieces.add(
          Outcome.of(spec, some.toArray(String[]::new))
              .writeTo(folder.resolve("piece" + pieces.size())));
    }

    String expected =
        "read_json('%s', format = 'newline_delimited', columns = {%s})"
            .formatted(sent, String.join(",", fields(columns, "f%d: '%s'", Column::duckdb)));
    assertThat(outcome.deadLetters).isEmpty();
    String differences =
        "SELECT count(*), count(*) FILTER (t IS DISTINCT FROM e) FROM t POSITIONAL JOIN "
            + expected
            + " e";
    assertThat(outcome.query(differences)).containsExactly(count + "|0");
    assertThat(Outcome.query(FileMergerTest.mergeParquet(pieces, folder), differences))
        .as("merged")
        .containsExactly(count + "|0");
  }

  @Test
  void statisticsBoundTheValues() {
    Outcome outcome =
        Outcome.of(
            TestSpec.of("s STRING", "d DECIMAL(30,2)", "n INT"),
            "{\"s\":\"same prefix b\",\"d\":-1.5,\"n\":-4}",
            "{\"s\":\"é\",\"d\":1e20,\"n\":9}",
            "{\"s\":\"same prefix a\",\"d\":-1e20}",
            "{\"s\":\"z\",\"d\":0}");

    assertThat(
            outcome.query(
                "SELECT stats_min_value, stats_max_value, stats_null_count FROM parquet_metadata($file)"))
        .containsExactly(
            "same prefix a|é|0", "-100000000000000000000.00|100000000000000000000.00|0", "-4|9|2");
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 300, 1_000_000})
  void statisticsAreTheExtremesWithAndWithoutADictionary(int distinct) {
    random = new Random(distinct);
    String[] messages =
        random
            .ints(45_000, 0, distinct)
            .mapToObj(pick ->
                JSON.valueToTree(
                        Map.of(
                            "s",
                            "a long common start " + text(new Random(pick)),
                            "d",
                            pick * 7L - distinct))
                    .toString())
            .toArray(String[]::new);
    Outcome outcome = Outcome.of(TestSpec.of("s STRING", "d DECIMAL(30,0)"), messages);

    assertThat(
            outcome.query("SELECT stats_min_value, stats_max_value FROM parquet_metadata($file)"))
        .containsExactly(
            outcome.query("SELECT min(s), max(s) FROM t").getFirst(),
            outcome.query("SELECT min(d), max(d) FROM t").getFirst());
  }

  @Test
  void onlyColumnsThatRepeatGetADictionary() {
    String[] messages =
        IntStream.range(0, 50_000)
            .mapToObj(i -> "{\"few\":\"kind-" + i % 7 + "\",\"many\":\"user-" + i + "\"}")
            .toArray(String[]::new);

    assertThat(
            Outcome.of(TestSpec.of("few STRING", "many STRING"), messages)
                .query("SELECT encodings LIKE '%DICTIONARY%' FROM parquet_metadata($file)"))
        .containsExactly("true", "false");
  }

  @Test
  void aColumnThatBeginsToRepeatGetsADictionaryAgainAtOnce(@TempDir Path folder)
      throws IOException {
    RowType type = RowType.of(new IntType());
    ParquetFormat format = new ParquetFormat(type, type, ZoneOffset.UTC);
    Value row = new Value();
    row.setChildren(1);
    List<String> dictionaries = new ArrayList<>();
    for (int distinct : List.of(1_000_000, 1_000_000, 7)) {
      FileFormat.OpenFile file = format.open();
      for (int i = 0; i < 30_000; i++) {
        row.child(0).setNumber(i % distinct);
        file.add(row);
      }
      Path written = folder.resolve(dictionaries.size() + ".parquet");
      try (OutputStream out = Files.newOutputStream(written)) {
        file.writeTo(out);
      }
      dictionaries.addAll(
          Outcome.query(
              written, "SELECT encodings LIKE '%DICTIONARY%' FROM parquet_metadata($file)"));
    }

    assertThat(dictionaries).containsExactly("false", "false", "true");
  }

  @Test
  void timesAndDecimalsHaveTheEncodingsThatOldHiveReads() {
    assertThat(
            Outcome.of(TestSpec.of("d DECIMAL(5,2)", "ts TIMESTAMP"), "{\"d\":19.99}")
                .query(
                    "SELECT type, type_length FROM parquet_schema($file) WHERE type IS NOT NULL"))
        .containsExactly("FIXED_LEN_BYTE_ARRAY|3", "INT96|NULL");
  }

  private Column column(int depth) {
    int kind = random.nextInt(depth == 0 ? 11 : 22);
    if (kind < 11) {
      return simple(kind, 1 + random.nextInt(3_000));
    }
    if (kind % 3 == 0) {
      return orNull(row(List.of(column(depth - 1), column(depth - 1))));
    }
    Column inner = column(depth - 1);
    return orNull(
        kind % 3 == 1
            ? new Column(
                "ARRAY<" + inner.ours() + ">",
                inner.duckdb() + "[]",
                () -> Stream.generate(inner.values()).limit(random.nextInt(4)).toList())
            : new Column(
                "MAP<STRING," + inner.ours() + ">",
                "MAP(VARCHAR," + inner.duckdb() + ")",
                () -> object(Collections.nCopies(random.nextInt(3), inner))));
  }

  private Column simple(int kind, int distinct) {
    Supplier<Random> source = () -> new Random(random.nextInt(distinct) * 0x9E3779B97F4A7C15L);
    return orNull(
        switch (kind) {
          case 0 -> new Column("BOOLEAN", "BOOLEAN", () -> source.get().nextBoolean());
          case 1 -> new Column("TINYINT", "TINYINT", () -> (byte) source.get().nextInt());
          case 2 -> new Column("INT", "INT", () -> source.get().nextInt());
          case 3 -> new Column("BIGINT", "BIGINT", () -> source.get().nextLong());
          case 4 -> new Column("FLOAT", "FLOAT", () -> source.get().nextInt(1 << 20) / 8f);
          case 5 -> new Column("DOUBLE", "DOUBLE", () -> source.get().nextGaussian() * 1e9);
          case 6 ->
              new Column(
                  "DECIMAL(9,2)",
                  "DECIMAL(9,2)",
                  () ->
                      BigDecimal.valueOf(source.get().nextInt(-999_999_999, 999_999_999), 2)
                          .toPlainString());
          case 7 ->
              new Column(
                  "DECIMAL(38,9)",
                  "DECIMAL(38,9)",
                  () ->
                      new BigDecimal(
                              new BigInteger(120, source.get())
                                  .shiftRight(random.nextInt(2) * 80)
                                  .negate(),
                              9)
                          .toPlainString());
          case 8 ->
              new Column(
                  "DATE",
                  "DATE",
                  () -> LocalDate.ofEpochDay(source.get().nextInt(-100_000, 100_000)).toString());
          case 9 ->
              new Column(
                  "TIMESTAMP(6)",
                  "TIMESTAMP",
                  () ->
                      Instant.EPOCH
                          .plus(source.get().nextLong() >> 11, ChronoUnit.MICROS)
                          .toString()
                          .replace("Z", ""));
          default -> new Column("STRING", "VARCHAR", () -> text(source.get()));
        });
  }

  private static String text(Random source) {
    int[] alphabet = "abc 09\"\\\n\u0001é代😀".codePoints().toArray();
    int letters = source.nextBoolean() ? 6 : alphabet.length;
    return source
        .ints(source.nextInt(60), 0, letters)
        .mapToObj(index -> Character.toString(alphabet[index]))
        .collect(joining());
  }

  private Column orNull(Column column) {
    int rarity = 1 + random.nextInt(12);
    return new Column(
        column.ours(),
        column.duckdb(),
        () -> random.nextInt(rarity) == 0 ? null : column.values().get());
  }

  private static Column row(List<Column> columns) {
    return new Column(
        "ROW<" + String.join(",", fields(columns, "f%d %s", Column::ours)) + ">",
        "STRUCT(" + String.join(",", fields(columns, "f%d %s", Column::duckdb)) + ")",
        () -> object(columns));
  }

  private static Map<String, Object> object(List<Column> columns) {
    Map<String, Object> object = new LinkedHashMap<>();
    columns.forEach(column -> object.put("f" + object.size(), column.values().get()));
    return object;
  }

  private static List<String> fields(
      List<Column> columns, String form, Function<Column, String> type) {
    return IntStream.range(0, columns.size())
        .mapToObj(i -> form.formatted(i, type.apply(columns.get(i))))
        .toList();
  }
}
