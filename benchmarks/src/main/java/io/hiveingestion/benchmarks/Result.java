package io.hiveingestion.benchmarks;

import com.google.common.math.Quantiles;
import io.hiveingestion.benchmarks.Trials.Trial;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** One contender's trials on one workload. Each figure is a median. */
record Result(Contender contender, List<Trial> full, List<Trial> nearEmpty) {
  Result(Contender contender) {
    this(contender, new ArrayList<>(), new ArrayList<>());
  }

  /** The cost of the records alone, which is what a job that runs for days pays. */
  double netCpuSeconds() {
    return median(full, trial -> trial.usage().cpuSeconds()) - startUpCpuSeconds();
  }

  double startUpCpuSeconds() {
    return median(nearEmpty, trial -> trial.usage().cpuSeconds());
  }

  double wallSeconds() {
    return median(full, trial -> trial.usage().wallSeconds());
  }

  double peakBytes() {
    return median(full, trial -> trial.usage().peakBytes());
  }

  double outputBytes() {
    return median(full, Trial::outputBytes);
  }

  private static double median(List<Trial> trials, ToDoubleFunction<Trial> figure) {
    return Quantiles.median().compute(trials.stream().mapToDouble(figure).toArray());
  }
}
