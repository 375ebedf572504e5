package io.hiveingestion.cli.infer;

import io.hiveingestion.runtime.row.Names;
import java.util.List;
import java.util.stream.IntStream;

/** Whether a sample's first line names the columns. */
record CsvHeader(List<String> first, List<List<String>> columns) {
  /** Different names, that no later line has in their place. */
  boolean isPossible() {
    return areNames()
        && IntStream.range(0, first.size()).noneMatch(i -> columns.get(i).contains(first.get(i)));
  }

  /** Words alone prove nothing. A word above numbers, times or booleans does. */
  boolean isEvident() {
    return isPossible()
        && first.stream().allMatch(name -> name.matches("\\d{4}|.*\\p{L}.*"))
        && IntStream.range(0, first.size())
            .anyMatch(i ->
                first.get(i).matches("\\D.*")
                    && !isTyped(List.of(first.get(i)))
                    && isTyped(columns.get(i)));
  }

  boolean areNames() {
    return first.stream().map(Names::lower).distinct().count() == first.size()
        && first.stream()
            .allMatch(name -> name.matches("[^`]+") && !name.equals(CsvGuess.NULL_TEXT));
  }

  private static boolean isTyped(List<String> values) {
    return !SimpleTypes.ofUntyped("", values).equals(SimpleTypes.STRING)
        || SimpleTypes.hint("", values).isPresent();
  }
}
