package io.hiveingestion.crds.status;

import java.io.Serializable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Why a job does not run. It travels as one line of text, in a termination message or inside a
 * stack trace from Flink.
 */
public record Failure(Reason reason, String message) implements Serializable {
  private static final Pattern LINE = Pattern.compile("ingestion failure \\[([A-Z_]+)\\] (.*)");
  private static final Pattern CAUSE = Pattern.compile("^Caused by: (.*)", Pattern.MULTILINE);

  public enum Reason {
    INVALID_SPEC(true),
    KAFKA_UNAVAILABLE(false),
    TOPIC_MISSING(false),
    SOURCE_CHANGED(true),
    METASTORE_UNAVAILABLE(false),
    STORAGE_UNAVAILABLE(false),
    TABLE_MISMATCH(true),
    DIMENSION_TOO_LARGE(true),
    LOG_UNUSABLE(true),
    TAKEN_OVER(true),
    JOB_ERROR(false);

    private final boolean permanent;

    Reason(boolean permanent) {
      this.permanent = permanent;
    }

    /** Whether trying again cannot help until someone acts. */
    public boolean permanent() {
      return permanent;
    }
  }

  public String toLine() {
    return "ingestion failure [%s] %s".formatted(reason, message.replaceAll("\\s*\\R\\s*", " "));
  }

  /** The first failure that the text names, or else its deepest cause as a JOB_ERROR. */
  public static Failure in(String text) {
    Matcher line = LINE.matcher(text);
    if (line.find()) {
      Reason reason =
          Stream.of(Reason.values())
              .filter(known -> known.name().equals(line.group(1)))
              .findAny()
              .orElse(Reason.JOB_ERROR);
      return new Failure(reason, line.group(2));
    }
    return new Failure(
        Reason.JOB_ERROR,
        CAUSE
            .matcher(text)
            .results()
            .map(cause -> cause.group(1))
            .reduce((outer, inner) -> inner)
            .orElseGet(() -> text.strip().lines().findFirst().orElse("")));
  }
}
