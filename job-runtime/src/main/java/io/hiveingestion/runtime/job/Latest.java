package io.hiveingestion.runtime.job;

import java.io.Serializable;
import org.apache.flink.api.common.accumulators.Accumulator;
import org.apache.flink.api.common.accumulators.SimpleAccumulator;

/**
 * A subtask's latest value, which Flink carries to the JobManager with each heartbeat and merges
 * there.
 */
final class Latest<T extends Serializable> implements SimpleAccumulator<T> {
  @FunctionalInterface
  interface Merger<T> extends Serializable {
    T merge(T one, T other);
  }

  private final Merger<T> merger;
  private volatile T value;

  Latest(T value, Merger<T> merger) {
    this.value = value;
    this.merger = merger;
  }

  @Override
  public void add(T latest) {
    value = latest;
  }

  @Override
  public T getLocalValue() {
    return value;
  }

  @Override
  public void resetLocal() {}

  @Override
  public void merge(Accumulator<T, T> other) {
    add(merger.merge(value, other.getLocalValue()));
  }

  @Override
  public Latest<T> clone() {
    return new Latest<>(value, merger);
  }
}
