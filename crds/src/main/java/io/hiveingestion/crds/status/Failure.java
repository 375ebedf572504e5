package io.hiveingestion.crds.status;

import java.io.Serializable;
import java.util.regex.MatchResult;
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
  private static final String DISCOVERY_FAILED = "Failed to list subscribed topic partitions";

  private static final Pattern REFUSAL =
      Pattern.compile(
          "org\\.apache\\.kafka\\.common\\.errors\\.(\\w*(Authentication|Authorization)Exception.*)");

  public enum Reason {
    INVALID_SPEC(true),
    KAFKA_UNAVAILABLE(false),
    KAFKA_REFUSED(false),
    TOPIC_MISSING(false),
    SOURCE_CHANGED(true),
    REGISTRY_UNAVAILABLE(false),
    KDC_UNAVAILABLE(false),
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
    MatchResult line =
        LINE.matcher(text)
            .results()
            // Some of Flink's exceptions quote their cause, and close the quote after it.
            .reduce((outer, inner) -> outer.group().startsWith(inner.group()) ? inner : outer)
            .orElse(null);
    if (line != null) {
      Reason reason =
          Stream.of(Reason.values())
              .filter(known -> known.name().equals(line.group(1)))
              .findAny()
              .orElse(Reason.JOB_ERROR);
      return new Failure(reason, line.group(2));
    }
    Matcher refusal = REFUSAL.matcher(text);
    if (refusal.find()) {
      return new Failure(
          Reason.KAFKA_REFUSED,
          "Kafka refuses the job (%s). Check spec.source.kafka.tls and sasl, and grant that user Describe and Read on the topics."
              .formatted(refusal.group(1)));
    }
    String deepest =
        CAUSE
            .matcher(text)
            .results()
            .map(cause -> cause.group(1))
            .reduce((outer, inner) -> inner)
            .orElseGet(() -> text.strip().lines().findFirst().orElse(""));
    return text.contains(DISCOVERY_FAILED)
        ? ofDiscovery(deepest)
        : new Failure(Reason.JOB_ERROR, deepest);
  }

  /** Flink's Kafka connector may fail an attempt before the job's own checks can name the cause. */
  private static Failure ofDiscovery(String cause) {
    return cause.contains("UnknownTopicOrPartitionException")
        ? new Failure(
            Reason.TOPIC_MISSING,
            "Kafka no longer has one of the topics. Create it again, or correct spec.source.kafka.topics.")
        : new Failure(
            Reason.KAFKA_UNAVAILABLE,
            "Kafka does not list the topics' partitions (%s). Check that the brokers are up."
                .formatted(cause));
  }
}
