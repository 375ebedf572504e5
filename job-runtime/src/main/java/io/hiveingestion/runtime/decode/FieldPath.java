package io.hiveingestion.runtime.decode;

import static java.util.Objects.requireNonNullElse;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The way to a value inside a record, as in {@code items[0].sku} or {@code tags.`k8s.pod`}. */
public record FieldPath(List<Step> steps) implements Serializable {
  private static final Pattern STEP =
      Pattern.compile("\\G(?:(?:^|\\.)(?:`([^`]+)`|([^.\\[\\]`]+))|(?!^)\\[(\\d{1,6})\\])");

  public sealed interface Step extends Serializable {}

  public record Field(String name) implements Step {}

  public record Element(int index) implements Step {}

  public static FieldPath of(String... fields) {
    return new FieldPath(Stream.of(fields).<Step>map(Field::new).toList());
  }

  public static FieldPath parse(String text) {
    String path = text.strip().replaceFirst("^\\$\\.", "");
    List<Step> steps = new ArrayList<>();
    int end = 0;
    for (Matcher step = STEP.matcher(path); step.find(); end = step.end()) {
      steps.add(
          step.group(3) != null
              ? new Element(Integer.parseInt(step.group(3)))
              : new Field(requireNonNullElse(step.group(1), step.group(2))));
    }
    if (steps.isEmpty() || end < path.length()) {
      throw new IllegalArgumentException(
          "'%s' is not a path. Write it like actor.login or items[0].sku, with `backticks` around a name that holds a dot."
              .formatted(text));
    }
    return new FieldPath(steps);
  }
}
