package io.hiveingestion.runtime.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.POJONode;
import io.hiveingestion.crds.spec.SourceSpec;
import io.hiveingestion.runtime.Outcome;
import io.hiveingestion.runtime.TestSpec;
import io.hiveingestion.runtime.decode.avro.Avro;
import io.hiveingestion.runtime.row.Names;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Random values of random types go through each format to Parquet, and DuckDB finds them there. */
class RandomSchemaTest {
  private static final JsonMapper JSON = new JsonMapper();
  private static final int SCHEMAS = Integer.getInteger("schemas", 12);
  private static final int ROWS = 12;
  private static final String OFFSET = "{name: o, type: BIGINT, metadata: offset}";

  @ParameterizedTest
  @EnumSource(SourceSpec.Format.class)
  void everyValueSurvives(SourceSpec.Format format) throws IOException {
    for (int seed = 0; seed < SCHEMAS; seed++) {
      Random random =
          new Random(
              new SplittableRandom(100L * seed + Names.lower(format.name()).hashCode()).nextLong());
      List<RandomType> types =
          Stream.generate(() -> RandomType.of(random, 0))
              .limit(format == SourceSpec.Format.RAW ? 1 : 6)
              .toList();
      RandomType row = RandomType.row(random, types);
      List<RandomType.Datum> rows = Stream.generate(row.values()).limit(ROWS).toList();
      List<byte[]> messages = new ArrayList<>();
      for (RandomType.Datum datum : rows) {
        messages.add(message(format, row, datum));
      }

      Outcome outcome = Outcome.of(spec(format, row, types), messages);

      String about = "seed %d, %s".formatted(seed, row.inSpec());
      assertThat(outcome.deadLetters).as(about).isEmpty();
      List<String> sent =
          IntStream.range(0, ROWS)
              .filter(i -> messages.get(i) != null)
              .mapToObj(String::valueOf)
              .toList();
      String fields =
          IntStream.range(0, types.size())
              .mapToObj(i -> "f" + i + ": f" + i)
              .collect(joining(", ", "{", "}"));
      String expected =
          IntStream.range(0, ROWS)
              .mapToObj(i -> "(%d, %s)".formatted(i, rows.get(i).sql()))
              .collect(joining(", "));
      assertThat(
              outcome.query(
                  "SELECT o FROM t JOIN (VALUES %s) e(o, v) USING (o) WHERE %s IS NOT DISTINCT FROM v ORDER BY o"
                      .formatted(expected, fields)))
          .as(about)
          .isEqualTo(sent);
    }
  }

  private static TestSpec spec(SourceSpec.Format format, RandomType row, List<RandomType> types) {
    if (format == SourceSpec.Format.AVRO) {
      return Avro.spec(row.inAvro(), OFFSET);
    }
    List<String> columns = new ArrayList<>(List.of(OFFSET));
    IntStream.range(0, types.size())
        .forEach(i -> columns.add("f" + i + " " + types.get(i).inSpec()));
    TestSpec spec =
        TestSpec.of(columns.toArray(String[]::new))
            .with("source.format", Names.lower(format.name()));
    return format == SourceSpec.Format.CSV ? spec.with("source.csv.nullText", "nil") : spec;
  }

  private static byte[] message(SourceSpec.Format format, RandomType type, RandomType.Datum row)
      throws IOException {
    JsonNode json = row.json();
    JsonNode first = json.path("f0");
    if (format == SourceSpec.Format.AVRO) {
      return Avro.encode(type.inAvro(), row.avro());
    }
    if (format == SourceSpec.Format.RAW && (first.isNull() || first.isBinary())) {
      return first.binaryValue();
    }
    String text =
        switch (format) {
          case CSV ->
              json.valueStream()
                  .map(value ->
                      value.isNull() ? "nil" : '"' + text(value).replace("\"", "\"\"") + '"')
                  .collect(joining(","));
          case RAW -> text(first);
          case DEBEZIUM -> "{\"op\":\"c\",\"ts_ms\":1741529106789,\"after\":" + json + "}";
          case CANAL ->
              "{\"type\":\"INSERT\",\"es\":1741529106789,\"data\":[" + asCanal(json, true) + "]}";
          case MAXWELL -> "{\"type\":\"insert\",\"ts\":1741529106,\"data\":" + json + "}";
          default -> json.toString();
        };
    return text.getBytes(UTF_8);
  }

  /** Each field is a string, and bytes are a character each. */
  private static JsonNode asCanal(JsonNode value, boolean isRow) throws IOException {
    if (value.isBinary()) {
      return JSON.valueToTree(new String(value.binaryValue(), ISO_8859_1));
    }
    if (value.isArray()) {
      ArrayNode array = JSON.createArrayNode();
      for (JsonNode element : value) {
        array.add(asCanal(element, false));
      }
      return array;
    }
    ObjectNode object = JSON.createObjectNode();
    for (Map.Entry<String, JsonNode> field : value.properties()) {
      JsonNode item = asCanal(field.getValue(), false);
      object.set(field.getKey(), isRow && !item.isNull() ? JSON.valueToTree(text(item)) : item);
    }
    return value.isObject() ? object : value;
  }

  private static String text(JsonNode value) {
    return value.isContainerNode()
        ? value.toString()
        : value instanceof POJONode simple ? simple.getPojo().toString() : value.asText();
  }
}
