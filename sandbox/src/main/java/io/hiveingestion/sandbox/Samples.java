package io.hiveingestion.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;

/** The data that the examples read. */
public final class Samples {
  private static final String PRODUCTS = "dim.products";
  private static final String DELIMITER = "\u0001";

  private Samples() {}

  /** Creates and fills the examples' topics. A topic that has had records is left as it is. */
  public static void load(Topics topics) {
    load(topics, "orders", "orders.jsonl");
    load(topics, "changes", "changes.jsonl");
    load(topics, "scores", "scores.csv");
  }

  /** Creates and fills those of the examples' tables that are missing. */
  public static void loadTables(String metastoreUri) {
    try (SampleTables tables = new SampleTables(metastoreUri)) {
      tables.createIfMissing(
          PRODUCTS,
          SampleTables.DELIMITED,
          "product_id string, user_name string, unit_price decimal(10,4), pv_count bigint, like_count bigint, comment_count bigint, update_user string",
          List.of(
              String.join(DELIMITER, "Bill", "Bill", "9.22", "20211122", "1122", "2021", "hh")));
      tables.createIfMissing(
          "raw.people",
          SampleTables.OPENX_JSON,
          "id bigint, name string, age int, loc string",
          lines("people.jsonl"));
      tables.createIfMissing(
          "clean.people",
          SampleTables.DELIMITED,
          "json string",
          List.of("{\"id\":0,\"name\":\"from an earlier run\"}"));
    }
  }

  /** Inserts a row into {@code dim.products}, as a new file. */
  public static void addProduct(String metastoreUri, String... fields) {
    try (SampleTables tables = new SampleTables(metastoreUri)) {
      tables.insert(PRODUCTS, List.of(String.join(DELIMITER, fields)));
    }
  }

  /** Writes the jar of the examples' functions to a file: a local path, or a Hadoop URI. */
  public static void copyFunctionsTo(String uri) {
    SampleFiles.write(uri, bytes("functions.jar"));
  }

  private static void load(Topics topics, String topic, String resource) {
    if (!topics.exists(topic)) {
      topics.create(topic, 1);
    }
    if (topics.endOffsets(topic, 1).getFirst() == 0) {
      topics.send(topic, lines(resource));
    }
  }

  private static List<String> lines(String resource) {
    return new String(bytes(resource), UTF_8).lines().toList();
  }

  private static byte[] bytes(String resource) {
    try (InputStream in = requireNonNull(Samples.class.getResourceAsStream(resource), resource)) {
      return in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
