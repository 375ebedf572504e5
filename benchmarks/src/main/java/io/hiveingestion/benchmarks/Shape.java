package io.hiveingestion.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Optional;
import java.util.Random;
import java.util.function.Consumer;

/**
 * A workload that only the product runs, to find the inputs on which it is slow.
 *
 * @param source the fields of {@code spec.source} but for {@code kafka}, in YAML's flow style
 * @param more further fields of the spec, each after a comma
 * @param keys further partition keys, each after a comma
 * @param rowShare the share of the records that become rows
 */
record Shape(
    String name,
    long fullSize,
    String source,
    Messages generator,
    String more,
    String keys,
    int parallelism,
    double rowShare,
    Consumer<Tables> dimensions)
    implements StreamWorkload {

  @FunctionalInterface
  interface Messages {
    byte[] make(long number, Random random);
  }

  @FunctionalInterface
  interface Texts {
    String make(long number, Random random);
  }

  static Shape of(String name, long records, String source, Texts texts) {
    return ofBytes(
        name, records, source, (number, random) -> texts.make(number, random).getBytes(UTF_8));
  }

  static Shape ofBytes(String name, long records, String source, Messages messages) {
    return new Shape(name, records, source, messages, "", "", 2, 1, tables -> {});
  }

  Shape sized(long records) {
    return new Shape(
        name, records, source, generator, more, keys, parallelism, rowShare, dimensions);
  }

  Shape partitionedBy(String column) {
    return new Shape(
        name,
        fullSize,
        source,
        generator,
        more,
        ", {name: %s}".formatted(column),
        parallelism,
        rowShare,
        dimensions);
  }

  Shape joining(String joins, Consumer<Tables> tables) {
    return new Shape(
        name,
        fullSize,
        source,
        generator,
        ", joins: [%s]".formatted(joins),
        keys,
        parallelism,
        rowShare,
        tables);
  }

  Shape atParallelism(int threads) {
    return new Shape(name, fullSize, source, generator, more, keys, threads, rowShare, dimensions);
  }

  Shape withRowShare(double share) {
    return new Shape(name, fullSize, source, generator, more, keys, parallelism, share, dimensions);
  }

  @Override
  public byte[] message(long number, long time, Random random) {
    return generator.make(number, random);
  }

  @Override
  public long rows(long records) {
    return Math.round(records * rowShare);
  }

  @Override
  public Optional<String> job(String fileName) {
    return Optional.of(
        """
        apiVersion: hiveingestion.io/v1alpha1
        kind: HiveIngestion
        metadata: {name: shape}
        spec: {
          source: {kafka: {bootstrapServers: "${bootstrapServers}", topics: ["${source}"]}, %s},
          sink: {table: "default.${table}", partitionBy: [{name: dt, timeFormat: yyyy-MM-dd}, {name: hr, timeFormat: HH}%s]},
          timeZone: UTC, hive: {metastoreUri: "${metastoreUri}"}, runtime: {parallelism: %d}%s}
        """
            .formatted(source, keys, parallelism, more));
  }
}
