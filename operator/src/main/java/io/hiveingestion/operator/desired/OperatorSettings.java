package io.hiveingestion.operator.desired;

import java.util.Map;

/**
 * What the operator's installation decides.
 *
 * @param jobImage the job-runtime image that every ingestion runs
 * @param namespace the operator's own, from which it may reach the JobManagers
 */
public record OperatorSettings(String jobImage, String namespace) {
  public static OperatorSettings from(Map<String, String> environment) {
    return new OperatorSettings(
        required(environment, "JOB_IMAGE"), required(environment, "OPERATOR_NAMESPACE"));
  }

  private static String required(Map<String, String> environment, String name) {
    String value = environment.get(name);
    if (value == null || value.isBlank()) {
      throw new IllegalArgumentException(
          "The environment variable %s is missing. Set it as deploy/install.yaml does."
              .formatted(name));
    }
    return value;
  }
}
