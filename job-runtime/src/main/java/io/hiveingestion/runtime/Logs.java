package io.hiveingestion.runtime;

import java.util.Map;

/** How much the libraries say. It must be chosen before the first of them logs. */
public final class Logs {
  private Logs() {}

  /** Only this project's warnings, as plain lines. */
  public static void silenceLibraries() {
    Map.of(
            "defaultLogLevel",
            "off",
            "log.org.apache.flink.runtime.executiongraph.ExecutionGraph",
            "off",
            "log.org.apache.kafka.clients.NetworkClient",
            "off",
            "log.io.hiveingestion",
            "warn",
            "showDateTime",
            "false",
            "showThreadName",
            "false",
            "showLogName",
            "false",
            "warnLevelString",
            "Warning:")
        .forEach((key, value) -> System.setProperty("org.slf4j.simpleLogger." + key, value));
  }

  public static void showAll() {
    System.setProperty("org.slf4j.simpleLogger.defaultLogLevel", "info");
  }
}
