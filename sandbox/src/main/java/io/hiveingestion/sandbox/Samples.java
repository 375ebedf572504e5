package io.hiveingestion.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;

/** The data that the examples read. */
public final class Samples {
  private Samples() {}

  /** Creates and fills the examples' topics. A topic that has had records is left as it is. */
  public static void load(Topics topics) {
    load(topics, "orders", "orders.jsonl");
  }

  private static void load(Topics topics, String topic, String resource) {
    if (!topics.exists(topic)) {
      topics.create(topic, 1);
    }
    if (topics.endOffsets(topic, 1).get(0) == 0) {
      topics.send(topic, lines(resource));
    }
  }

  private static List<String> lines(String resource) {
    try (InputStream in = requireNonNull(Samples.class.getResourceAsStream(resource), resource)) {
      return new String(in.readAllBytes(), UTF_8).lines().toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
