package io.hiveingestion.runtime.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import com.google.gson.Strictness;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;

/**
 * A message's rows, as Gson, Commons CSV and Avro's library read them. Each throws for bad syntax.
 */
final class References {
  private static final Gson GSON = new GsonBuilder().setStrictness(Strictness.STRICT).create();

  private References() {}

  static JsonElement json(String text) {
    return GSON.fromJson(text, JsonElement.class);
  }

  static List<JsonObject> ofJson(byte[] message) {
    return rows(json(new String(message, UTF_8)));
  }

  static List<JsonObject> ofChange(byte[] message, String rowsField) {
    JsonObject envelope = ofJson(message).getFirst();
    JsonElement payload = field(envelope, "payload");
    JsonObject change = payload.isJsonObject() ? payload.getAsJsonObject() : envelope;
    return rows(
        field(change, field(change, "op").toString().equals("\"d\"") ? "before" : rowsField));
  }

  /**
   * The encoding of its price and time hangs on the envelope's schema, which no reference reads.
   */
  static List<JsonObject> ofDebezium(byte[] message) {
    List<JsonObject> rows = ofChange(message, "after");
    for (JsonObject row : rows) {
      row.add("price", ColumnCheck.UNKNOWN);
      row.add("ts", ColumnCheck.UNKNOWN);
    }
    return rows;
  }

  static List<JsonObject> ofCsv(byte[] message) {
    try (CSVParser lines =
        CSVParser.parse(
            new String(message, UTF_8).replaceFirst("^\uFEFF", ""), CSVFormat.DEFAULT)) {
      return lines.stream()
          .filter(line ->
              line.size() > 1 && !line.get(0).replaceAll("[-_ ]", "").equalsIgnoreCase("id"))
          .map(line -> row(line.toList()))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static List<JsonObject> ofAvro(byte[] message, Schema schema) {
    try {
      BinaryDecoder decoder = DecoderFactory.get().binaryDecoder(message, null);
      GenericRecord record = new GenericDatumReader<GenericRecord>(schema).read(null, decoder);
      assertThat(decoder.isEnd()).isTrue();
      return List.of(row(record));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static JsonElement field(JsonObject object, String name) {
    return object.has(name)
        ? object.get(name)
        : object.entrySet().stream()
            .filter(field ->
                field.getKey().replaceAll("[-_]", "").toLowerCase(Locale.ROOT).equals(name))
            .map(Map.Entry::getValue)
            .findFirst()
            .orElse(JsonNull.INSTANCE);
  }

  private static List<JsonObject> rows(JsonElement value) {
    if (value.isJsonArray()) {
      return value.getAsJsonArray().asList().stream().flatMap(item -> rows(item).stream()).toList();
    }
    return value.isJsonObject()
        ? List.of(value.getAsJsonObject())
        : rows(json(value.getAsString()));
  }

  private static JsonObject row(List<String> fields) {
    JsonObject row = new JsonObject();
    for (int i = 0; i < MessageCheck.COLUMNS.length; i++) {
      row.addProperty(MessageCheck.COLUMNS[i].split(" ", 2)[0], fields.get(i));
    }
    return row;
  }

  private static JsonObject row(GenericRecord record) {
    JsonObject row = new JsonObject();
    row.addProperty("id", record.get("id").toString());
    row.addProperty("text", Objects.toString(record.get("text"), null));
    ByteBuffer price = (ByteBuffer) record.get("price");
    byte[] unscaled = new byte[price.remaining()];
    price.get(unscaled);
    row.addProperty("price", new BigDecimal(new BigInteger(unscaled), 2));
    row.addProperty(
        "ts", Instant.EPOCH.plus((Long) record.get("ts"), ChronoUnit.MICROS).toString());
    JsonArray tags = new JsonArray();
    for (Object tag : (List<?>) record.get("tags")) {
      tags.add(
          tag instanceof CharSequence
              ? new JsonPrimitive(tag.toString())
              : tag instanceof Integer day
                  ? new JsonPrimitive(LocalDate.ofEpochDay(day).toString())
                  : ColumnCheck.UNKNOWN);
    }
    row.add("tags", tags);
    GenericRecord place = (GenericRecord) record.get("geo");
    JsonObject by = new JsonObject();
    ((Map<?, ?>) place.get("by"))
        .forEach((key, flag) -> by.addProperty(key.toString(), (Boolean) flag));
    JsonObject geo = new JsonObject();
    geo.addProperty("lat", place.get("lat").toString());
    geo.add("by", by);
    row.add("geo", geo);
    return row;
  }
}
