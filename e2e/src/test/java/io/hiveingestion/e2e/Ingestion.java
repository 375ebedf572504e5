package io.hiveingestion.e2e;

import static io.hiveingestion.e2e.Cluster.TIMEOUT;
import static io.hiveingestion.e2e.Cluster.await;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.atomic.AtomicReference;

/** One resource on the cluster, as kubectl shows it. */
record Ingestion(Cluster cluster, String name) {
  /**
   * A stream of numbers from the topic of its name to {@link #table}, with the changes merged in.
   */
  String yaml(String changes) {
    String plain =
        """
        apiVersion: hiveingestion.io/v1alpha1
        kind: HiveIngestion
        metadata: {name: %s}
        spec:
          source:
            kafka: {bootstrapServers: "kafka:9092", topics: [%s]}
            columns: [{name: id, type: BIGINT}]
          sink: {table: %s}
          hive: {metastoreUri: "thrift://metastore:9083"}
        """
            .formatted(name, name, table());
    return cluster.pipe(
        plain,
        "patch",
        "--local",
        "-f",
        "-",
        "--type=merge",
        "--output=yaml",
        "-p",
        "spec: {" + changes + "}");
  }

  Ingestion apply(String changes) {
    cluster.apply(yaml(changes));
    return this;
  }

  void patch(String changes) {
    cluster.kubectl("patch", "hi/" + name, "--type=merge", "-p", "spec: {" + changes + "}");
  }

  String table() {
    return "e2e." + name.replace('-', '_');
  }

  /** Makes the topic if it is missing, and sends the ids from the first to before the second. */
  Ingestion send(long from, long to) {
    cluster.inClientPod("numbers", name, String.valueOf(from), String.valueOf(to));
    return this;
  }

  void assertEachIdOnce(long count) {
    assertThat(
            cluster.query(table(), "SELECT count(*), count(DISTINCT id), min(id), max(id) FROM t"))
        .containsExactly(List.of(count, count, 0, count - 1).toString());
  }

  String field(String jsonPath) {
    return cluster.kubectl("get", "hi/" + name, "--output=jsonpath=" + jsonPath);
  }

  long rows() {
    String rows = field("{.status.progress.counts.rows}");
    return rows.isEmpty() ? 0 : Long.parseLong(rows);
  }

  /** The names of its objects of these kinds. */
  String objects(String kinds) {
    return cluster.kubectl("get", kinds, selector(), "--output=name");
  }

  /** A field of each of its pods, with spaces between. */
  String ofPods(String jsonPath) {
    return cluster.kubectl(
        "get", "pods", selector(), "--output=jsonpath={.items[*]" + jsonPath + "}");
  }

  void deleteObjects(String kinds) {
    cluster.kubectl("delete", kinds, selector());
    awaitNo(kinds);
  }

  void delete() {
    cluster.kubectl("delete", "hi/" + name);
  }

  void awaitNo(String kinds) {
    await().untilAsserted(() -> assertThat(objects(kinds)).isEmpty());
  }

  void awaitPhase(String phase) {
    awaitCurrent("{.status.phase}", phase);
  }

  /** Returns the phase and the sentence. */
  String awaitReason(String reason) {
    return awaitCurrent(
        "{.status.conditions[0].reason} {.status.phase} {.status.conditions[0].message}",
        reason + " ");
  }

  void awaitReady() {
    cluster.kubectl("wait", "hi/" + name, "--for=condition=Ready", TIMEOUT);
  }

  void awaitCaughtUp(long leastRows) {
    awaitReady();
    await()
        .untilAsserted(() -> {
          assertThat(rows()).isGreaterThanOrEqualTo(leastRows);
          assertThat(field("{.status.progress.lag}")).isEqualTo("0");
        });
  }

  /** Returns what follows the expected start. */
  private String awaitCurrent(String jsonPath, String start) {
    String expected = field("{.metadata.generation} ") + start;
    AtomicReference<String> seen = new AtomicReference<>();
    await()
        .untilAsserted(() -> {
          seen.set(field("{.status.observedGeneration} " + jsonPath));
          assertThat(seen.get()).startsWith(expected);
        });
    return seen.get().substring(expected.length());
  }

  private String selector() {
    return "--selector=hiveingestion.io/ingestion=" + name;
  }
}
