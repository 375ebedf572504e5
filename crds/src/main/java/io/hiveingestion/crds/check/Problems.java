package io.hiveingestion.crds.check;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Gathers all that is wrong with a resource, so that a user learns it at once. */
public final class Problems {
  private final List<Problem> found = new ArrayList<>();

  /** Adds a problem, unless it only follows from one at the same field or at one that holds it. */
  public void add(String path, String message) {
    if (!covers(path)) {
      found.add(new Problem(path, message));
    }
  }

  /** The result of a parser that throws IllegalArgumentException with the cause and the cure. */
  public <T> Optional<T> attempt(String path, Supplier<T> parser) {
    try {
      return Optional.of(parser.get());
    } catch (IllegalArgumentException e) {
      add(path, String.valueOf(e.getMessage()));
      return Optional.empty();
    }
  }

  /** Attempts to read each field's value. */
  public <T> void attemptEach(Map<String, T> byField, Function<T, Object> read) {
    byField.forEach((field, value) -> attempt(field, () -> read.apply(value)));
  }

  public boolean covers(String path) {
    return found.stream().map(Problem::path).anyMatch(known -> isWithin(path, known));
  }

  static boolean isWithin(String path, String outer) {
    return path.equals(outer) || path.startsWith(outer + ".") || path.startsWith(outer + "[");
  }

  public List<Problem> all() {
    return List.copyOf(found);
  }

  public void throwIfAny() {
    if (!found.isEmpty()) {
      throw new InvalidSpecException(all());
    }
  }

  /** The cure for a name that is none of the known ones. */
  public static String suggest(String name, Collection<String> known) {
    return likelyMeant(name, known)
        .map("Did you mean '%s'?"::formatted)
        .orElseGet(() ->
            nearest(name, known)
                .map(nearest ->
                    "The nearest is '%s'. Use one of: %s."
                        .formatted(nearest, String.join(", ", known)))
                .orElse("There is none to choose from."));
  }

  public static Optional<String> likelyMeant(String name, Collection<String> known) {
    return nearest(name, known)
        .filter(nearest -> distance(name, nearest) <= Math.max(1, (name.length() + 1) / 3));
  }

  private static Optional<String> nearest(String name, Collection<String> known) {
    return known.stream().min(Comparator.comparingInt(candidate -> distance(name, candidate)));
  }

  private static int distance(String one, String other) {
    return LevenshteinDistance.getDefaultInstance()
        .apply(one.toLowerCase(Locale.ROOT), other.toLowerCase(Locale.ROOT));
  }
}
