package io.hiveingestion.benchmarks;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Runs each workload through every contender that has a job for it. The product is the first. */
record PeerBenchmark(Servers servers, Trials trials, List<Contender> contenders, int repeats) {
  String run(List<Workload> workloads, double scale) throws IOException, InterruptedException {
    Map<Workload, List<Result>> results = new LinkedHashMap<>();
    for (Workload workload : workloads) {
      System.err.printf("Loading %,d records of %s%n", workload.size(scale), workload.name());
      workload.prepare(servers, scale);
      results.put(workload, measure(workload, scale));
    }
    return Report.format(
        "Scale %s, medians of %d, %d cores%n%n%s",
        scale, repeats, Runtime.getRuntime().availableProcessors(), Report.of(results));
  }

  private List<Result> measure(Workload workload, double scale)
      throws IOException, InterruptedException {
    List<Result> results =
        contenders.stream()
            .filter(each -> each.jobFor(workload).isPresent())
            .map(Result::new)
            .toList();
    Input nearEmpty = Input.load(servers, workload, "near_empty", Input.NEAR_EMPTY);
    System.err.println("Warming up caches and class-data archives");
    for (Result result : results) {
      trials.run(result.contender(), nearEmpty);
    }
    Input full = Input.load(servers, workload, "full", workload.size(scale));
    // Contenders take turns, so that a machine whose speed drifts favours none.
    for (int repeat = 1; repeat <= repeats; repeat++) {
      System.err.printf("Repeat %d of %d%n", repeat, repeats);
      for (Result result : results) {
        result.nearEmpty().add(trials.run(result.contender(), nearEmpty));
        full.warm(servers);
        result.full().add(trials.run(result.contender(), full));
      }
    }
    full.delete(servers);
    return results;
  }
}
