package io.hiveingestion.runtime;

/** How much the libraries say. It must be chosen before the first of them logs. */
public final class Logs {
  private Logs() {}

  public static void silence() {
    System.setProperty("slf4j.provider", "org.slf4j.helpers.NOP_FallbackServiceProvider");
    System.setProperty("slf4j.internal.verbosity", "ERROR");
  }

  public static void showAll() {
    System.setProperty("org.slf4j.simpleLogger.defaultLogLevel", "info");
  }
}
