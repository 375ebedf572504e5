package io.hiveingestion.benchmarks;

import java.util.stream.Stream;

/**
 * The input of a job, of which each record becomes one row. The resource folder of the same name
 * holds the job itself, once for each {@link Contender}.
 */
interface Workload {
  String name();

  /** The number of records at scale 1. */
  long fullSize();

  /** So many Kafka messages, the same ones at every call. */
  Stream<String> messages(long count);
}
