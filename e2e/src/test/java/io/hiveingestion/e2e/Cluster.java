package io.hiveingestion.e2e;

import java.net.URI;
import java.net.URL;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.duckdb.DuckDBDriver;

/** The operator, and a namespace with examples/stack. */
final class Cluster implements AutoCloseable {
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

  /** The lines of a text table's files. */
  List<String> lines(String table) {
    return inClientPod("lines", table).lines().toList();
  }

  /** Inserts a row, with commas between its fields, into dim.products. */
  void addProduct(String row) {
    inClientPod("addProduct", row);
  }

  void restartOperator() {
    OPERATOR.run("rollout", "restart", "deployment");
    OPERATOR.run("rollout", "status", "deployment", TIMEOUT);
  }

  void dump() {
    kubectl.dump();
    OPERATOR.dump();
  }

  @Override
  public void close() {
    kubectl("delete", "namespace", kubectl.namespace(), "--wait=false");
  }

  void install() {
    kubectl("create", "namespace", kubectl.namespace());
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

  private String inClientPod(String... arguments) {
    Stream<String> java =
        Stream.of(
            "exec",
            "client",
            "--",
            "java",
            "-XX:TieredStopAtLevel=1",
            "-Dfile.encoding=UTF-8",
            "-cp",
            "/tmp/classes:/tmp/duckdb.jar:/app/classes:/app/resources:/app/libs/*",
            StackClient.class.getName());
    return kubectl(Stream.concat(java, Stream.of(arguments)).toArray(String[]::new));
  }

  private static String home(Class<?> type) {
    URL location = type.getProtectionDomain().getCodeSource().getLocation();
    return Path.of(URI.create(location.toString())).toString();
  }
}
