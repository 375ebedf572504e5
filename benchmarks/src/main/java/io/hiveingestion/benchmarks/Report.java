package io.hiveingestion.benchmarks;

import java.util.List;
import java.util.Locale;

/** Lays results out as a Markdown table, which also reads well in a terminal. */
final class Report {
  private static final String HEADER =
      """
      | Contender   | Net CPU, s | Relative | Start-up CPU, s | Wall, s | Peak memory, MB | Output, MB |
      |-------------|-----------:|---------:|----------------:|--------:|----------------:|-----------:|
      """;

  private Report() {}

  /** Net CPU is also given relative to the first contender's. */
  static String of(Input input, List<Result> results) {
    StringBuilder text = new StringBuilder();
    text.append(
        String.format(
            Locale.ROOT,
            "%s: %,d records, repeats: %d, cores: %d%n%n",
            input.workload().name(),
            input.records(),
            results.get(0).full().size(),
            Runtime.getRuntime().availableProcessors()));
    text.append(HEADER);
    for (Result result : results) {
      text.append(
          String.format(
              Locale.ROOT,
              "| %-11s | %10.1f | %8.2f | %15.1f | %7.1f | %15.0f | %10.1f |%n",
              result.contender().name(),
              result.netCpuSeconds(),
              result.netCpuSeconds() / results.get(0).netCpuSeconds(),
              result.startUpCpuSeconds(),
              result.wallSeconds(),
              result.peakBytes() / 1e6,
              result.outputBytes() / 1e6));
    }
    return text.toString();
  }
}
