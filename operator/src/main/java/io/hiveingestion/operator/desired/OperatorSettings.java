package io.hiveingestion.operator.desired;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.hiveingestion.crds.HiveIngestion;
import io.hiveingestion.crds.check.Problem;
import io.hiveingestion.crds.spec.Durations;
import io.hiveingestion.crds.spec.RuntimeSpec;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the operator's installation decides. The Helm chart's values describe each setting.
 *
 * @param namespace the operator's own, from which it may reach the JobManagers
 * @param watchNamespaces empty for all
 * @param metricsNamespace the one from which the jobs' metrics may be read
 */
public record OperatorSettings(
    String jobImage,
    String namespace,
    Set<String> watchNamespaces,
    Set<String> allowedImages,
    Set<String> allowedServiceAccounts,
    @Nullable String metricsNamespace,
    Duration statusInterval,
    boolean leaderElection) {

  public static OperatorSettings from(Map<String, String> environment) {
    return new OperatorSettings(
        required(environment, "JOB_IMAGE"),
        required(environment, "OPERATOR_NAMESPACE"),
        list(environment, "WATCH_NAMESPACES"),
        list(environment, "ALLOWED_IMAGES"),
        list(environment, "ALLOWED_SERVICE_ACCOUNTS"),
        optional(environment, "METRICS_NAMESPACE").orElse(null),
        Durations.parse(optional(environment, "STATUS_INTERVAL").orElse("10s")),
        optional(environment, "LEADER_ELECTION").map(Boolean::parseBoolean).orElse(true));
  }

  String image(RuntimeSpec runtime) {
    return requireNonNullElse(runtime.image(), jobImage);
  }

  /** What the resource asks for that this installation does not allow. */
  public List<Problem> refusals(HiveIngestion ingestion) {
    RuntimeSpec runtime = ingestion.getSpec().runtime();
    List<Problem> problems = new ArrayList<>();
    String image = image(runtime);
    if (!image.equals(jobImage) && !lists(allowedImages, image)) {
      problems.add(notAllowed("image", image, "allowedImages"));
    }
    String account = runtime.serviceAccountName();
    String qualified = ingestion.getMetadata().getNamespace() + "/" + account;
    if (account != null && !lists(allowedServiceAccounts, qualified)) {
      problems.add(notAllowed("serviceAccountName", qualified, "allowedServiceAccounts"));
    }
    return problems;
  }

  private static Problem notAllowed(String field, String value, String setting) {
    return new Problem(
        "spec.runtime." + field,
        "'%s' is not allowed. Remove it, or have it added to the operator's %s."
            .formatted(value, setting));
  }

  /** A star stands for any text. */
  private static boolean lists(Set<String> patterns, String name) {
    return patterns.stream()
        .map(pattern ->
            Stream.of(pattern.split("\\*", -1)).map(Pattern::quote).collect(joining(".*")))
        .anyMatch(name::matches);
  }

  private static Set<String> list(Map<String, String> environment, String name) {
    return optional(environment, name).stream()
        .flatMap(text -> Stream.of(text.split(",", -1)))
        .map(String::strip)
        .filter(item -> !item.isEmpty())
        .collect(toSet());
  }

  private static Optional<String> optional(Map<String, String> environment, String name) {
    return Optional.ofNullable(environment.get(name)).filter(value -> !value.isBlank());
  }

  private static String required(Map<String, String> environment, String name) {
    return optional(environment, name)
        .orElseThrow(() ->
            new IllegalArgumentException(
                "The environment variable %s is missing. Set it as deploy/install.yaml does."
                    .formatted(name)));
  }
}
