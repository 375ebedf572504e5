package io.hiveingestion.e2e;

import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.duckdb.DuckDBDriver;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.TestWatcher;

/** The operator, and a namespace with examples/stack that lasts as long as one test class. */
final class Cluster implements BeforeAllCallback, AfterAllCallback, TestWatcher {
  static final String TIMEOUT = "--timeout=4m";

  private static final Kubectl OPERATOR = new Kubectl("hive-ingestion");

  private final Kubectl kubectl =
      new Kubectl("e2e-" + UUID.randomUUID().toString().substring(0, 8));

  String kubectl(String... arguments) {
    return kubectl.run(arguments);
  }

  void send(String topic, String value) {
    inClientPod("send", topic, value);
  }

  /** The rows that DuckDB gives over the files that the metastore leads to, as the table t. */
  List<String> query(String table, String sql) {
    return inClientPod("query", table, sql).lines().toList();
  }

  @Override
  public void beforeAll(ExtensionContext context) throws URISyntaxException {
    kubectl("create", "namespace", kubectl.namespace());
    try {
      install();
    } catch (IllegalStateException e) {
      testFailed(context, e);
      throw e;
    }
  }

  @Override
  public void testFailed(ExtensionContext context, Throwable cause) {
    kubectl.dump();
    OPERATOR.dump();
  }

  @Override
  public void afterAll(ExtensionContext context) {
    kubectl("delete", "namespace", kubectl.namespace(), "--wait=false");
  }

  private void install() throws URISyntaxException {
    // The API server then refuses any pod that does not meet the profile.
    kubectl(
        "label", "namespace", kubectl.namespace(), "pod-security.kubernetes.io/enforce=restricted");
    OPERATOR.run("apply", "-f", "deploy/install.yaml");
    kubectl("apply", "-f", "examples/stack");
    OPERATOR.run("wait", "--for=condition=Available", "deployments", "--all", TIMEOUT);
    kubectl("wait", "--for=condition=Available", "deployments", "--all", TIMEOUT);

    kubectl("apply", "-f", "e2e/src/test/resources/client-pod.yaml");
    kubectl("wait", "--for=condition=Ready", "pod/client", TIMEOUT);
    kubectl("cp", home(DuckDBDriver.class), "client:/tmp/duckdb.jar");
    kubectl("cp", home(StackClient.class), "client:/tmp/classes");
  }

  private String inClientPod(String action, String target, String text) {
    return kubectl(
        "exec",
        "client",
        "--",
        "java",
        "-XX:TieredStopAtLevel=1",
        "-cp",
        "/tmp/classes:/tmp/duckdb.jar:/app/classes:/app/resources:/app/libs/*",
        StackClient.class.getName(),
        action,
        target,
        text);
  }

  private static String home(Class<?> type) throws URISyntaxException {
    return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI()).toString();
  }
}
