package io.hiveingestion.e2e;

import static io.hiveingestion.e2e.Cluster.TIMEOUT;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** One resource on the cluster, as kubectl shows it. */
record Ingestion(Cluster cluster, String name) {
  String field(String jsonPath) {
    return cluster.kubectl("get", "hi/" + name, "--output=jsonpath=" + jsonPath);
  }

  /** The names of its objects of these kinds. */
  String objects(String kinds) {
    return cluster.kubectl("get", kinds, selector(), "--output=name");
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
    cluster.kubectl("wait", "hi/" + name, "--for=jsonpath={.status.phase}=" + phase, TIMEOUT);
  }

  void awaitReady() {
    cluster.kubectl("wait", "hi/" + name, "--for=condition=Ready", TIMEOUT);
  }

  void awaitCaughtUp(int leastRows) {
    awaitReady();
    await()
        .untilAsserted(
            () -> {
              assertThat(Long.parseLong(field("{.status.progress.counts.rows}")))
                  .isGreaterThanOrEqualTo(leastRows);
              assertThat(field("{.status.progress.lag}")).isEqualTo("0");
            });
  }

  private String selector() {
    return "--selector=hiveingestion.io/ingestion=" + name;
  }

  private static ConditionFactory await() {
    return Awaitility.await().pollInterval(Duration.ofSeconds(2)).atMost(Duration.ofMinutes(3));
  }
}
