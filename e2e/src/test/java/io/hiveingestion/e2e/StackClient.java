package io.hiveingestion.e2e;

import io.hiveingestion.sandbox.Samples;
import io.hiveingestion.sandbox.TableReader;
import io.hiveingestion.sandbox.Topics;
import java.util.List;

/** Runs in a pod beside examples/stack, whose addresses need not be reachable from outside. */
final class StackClient {
  private static final String METASTORE = "thrift://metastore:9083";

  private StackClient() {}

  public static void main(String[] arguments) {
    switch (arguments[0]) {
      case "send" -> {
        try (Topics topics = new Topics("kafka:9092")) {
          topics.send(arguments[1], List.of(arguments[2]));
        }
      }
      case "query" -> {
        try (TableReader reader = new TableReader(METASTORE)) {
          reader.query(arguments[1], arguments[2]).forEach(System.out::println);
        }
      }
      case "lines" -> {
        try (TableReader reader = new TableReader(METASTORE)) {
          reader.lines(arguments[1]).forEach(System.out::println);
        }
      }
      case "addProduct" -> Samples.addProduct(METASTORE, arguments[1].split(",", -1));
      default -> throw new IllegalArgumentException(arguments[0]);
    }
  }
}
