package io.hiveingestion.benchmarks;

import com.google.common.util.concurrent.Futures;
import java.io.IOException;
import java.util.List;

/** A topic or a table that holds so many of a workload's records. */
record Input(Workload workload, String source, long records) {
  static final int NEAR_EMPTY = 1_000;

  static Input load(Servers servers, Workload workload, String label, long records) {
    Input input = new Input(workload, workload.name() + "_" + label, records);
    workload.load(servers, input.source(), records);
    return input;
  }

  void warm(Servers servers) throws IOException {
    workload.warm(servers, source, records);
  }

  /** Frees the disk, and the page cache for the next. */
  void delete(Servers servers) {
    if (!workload.batch()) {
      Futures.getUnchecked(servers.topics().admin().deleteTopics(List.of(source)).all());
    }
  }
}
