package io.hiveingestion.benchmarks;

import io.hiveingestion.benchmarks.Trials.Trial;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Times the product alone on each shape, small and large. */
record ShapesBenchmark(Servers servers, Trials trials, Contender product, int repeats) {
  private static final String HEADER =
      """
      | Shape         | Small             | Net CPU, s | Large: net CPU, s | Times | µs a record |
      |---------------|-------------------|-----------:|------------------:|------:|------------:|
      """;

  String run(List<Shapes.Growth> growths) throws IOException, InterruptedException {
    StringBuilder table = new StringBuilder(HEADER);
    Input nearEmpty = Input.load(servers, Shapes.JSON, "near_empty", Input.NEAR_EMPTY);
    List<Trial> startUps = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      startUps.add(trials.run(product, nearEmpty));
    }
    for (Shapes.Growth growth : growths) {
      List<Result> results = measure(growth, startUps);
      double small = results.getFirst().netCpuSeconds();
      double large = results.get(1).netCpuSeconds();
      table.append(
          Report.format(
              "| %-13s | %-17s | %10.1f | %17.1f | %5.2f | %11.2f |%n",
              growth.name(),
              growth.what(),
              small,
              large,
              large / small,
              large * 1e6 / growth.large().fullSize()));
    }
    return table.toString();
  }

  /** The small and the large take turns. */
  private List<Result> measure(Shapes.Growth growth, List<Trial> startUps)
      throws IOException, InterruptedException {
    Stream.of(growth.small().dimensions(), growth.large().dimensions())
        .distinct()
        .forEach(make -> make.accept(servers.tables()));
    List<Input> inputs = List.of(load(growth.small(), "small"), load(growth.large(), "large"));
    List<Result> results =
        inputs.stream().map(input -> new Result(product, new ArrayList<>(), startUps)).toList();
    for (int turn = 0; turn < repeats * inputs.size(); turn++) {
      Input input = inputs.get(turn % inputs.size());
      input.warm(servers);
      results.get(turn % inputs.size()).full().add(trials.run(product, input));
    }
    inputs.forEach(input -> input.delete(servers));
    return results;
  }

  private Input load(Shape shape, String label) {
    return Input.load(servers, shape, label + "_" + shape.fullSize(), shape.fullSize());
  }
}
