package io.hiveingestion.runtime.job;

import io.hiveingestion.crds.status.Counts;
import java.io.Serializable;

/** What a launch has read so far, committed or not, and how many offsets it has yet to read. */
public record Activity(Counts counts, long lag) implements Serializable {
  static final String ACCUMULATOR = "activity";

  Activity plus(Activity other) {
    return new Activity(counts.plus(other.counts), lag + other.lag);
  }
}
