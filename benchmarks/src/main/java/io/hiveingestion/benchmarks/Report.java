package io.hiveingestion.benchmarks;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;

/** Lays results out in Markdown, which also reads well in a terminal. The product's come first. */
final class Report {
  private static final int CHART_WIDTH = 50;
  private static final String HEADER =
      """
      | Workload | Contender   | Net CPU, s | Relative | Start-up CPU, s | Wall, s | Peak memory, MB | Output, MB |
      |----------|-------------|-----------:|---------:|----------------:|--------:|----------------:|-----------:|
      """;

  private Report() {}

  static String of(Map<Workload, List<Result>> results) {
    if (results.values().stream()
        .flatMap(List::stream)
        .anyMatch(each -> each.netCpuSeconds() <= 0)) {
      return "The records cost less than start-up varies. Raise --scale.\n";
    }
    StringBuilder table = new StringBuilder(HEADER);
    StringBuilder chart = new StringBuilder();
    results.forEach((workload, itsResults) -> {
      double most = itsResults.stream().mapToDouble(Result::netCpuSeconds).max().orElseThrow();
      chart.append(format("%n%s", workload.name()));
      ratio(itsResults)
          .ifPresent(
              ratio -> chart.append(format(": the faster peer takes %.2f times the CPU", ratio)));
      chart.append(format("%n"));
      for (Result result : itsResults) {
        double cpu = result.netCpuSeconds();
        table.append(
            format(
                "| %-8s | %-11s | %10.1f | %8.2f | %15.1f | %7.1f | %15.0f | %10.1f |%n",
                workload.name(),
                result.contender().name(),
                cpu,
                cpu / itsResults.getFirst().netCpuSeconds(),
                result.startUpCpuSeconds(),
                result.wallSeconds(),
                result.peakBytes() / 1e6,
                result.outputBytes() / 1e6));
        chart.append(
            format(
                "  %-11s %s %.1f%n",
                result.contender().name(),
                "#".repeat((int) Math.round(CHART_WIDTH * cpu / most)),
                cpu));
      }
    });
    results.entrySet().stream()
        .filter(result -> !result.getKey().batch())
        .flatMapToDouble(result -> ratio(result.getValue()).stream())
        .map(Math::log)
        .average()
        .ifPresent(mean ->
            chart.append(
                format("%nGeometric mean of the streams' ratios: %.2f%n", Math.exp(mean))));
    return table.append(chart).toString();
  }

  private static OptionalDouble ratio(List<Result> results) {
    return results.stream()
        .skip(1)
        .filter(peer -> peer.contender().output() != Contender.Output.NONE)
        .mapToDouble(peer -> peer.netCpuSeconds() / results.getFirst().netCpuSeconds())
        .min();
  }

  @SuppressWarnings("AnnotateFormatMethod") // It only sets the locale.
  static String format(String format, Object... values) {
    return String.format(Locale.ROOT, format, values);
  }
}
