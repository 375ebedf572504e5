package io.hiveingestion.e2e;

import static io.hiveingestion.e2e.Cluster.await;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.time.Duration;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/**
 * No test machine holds hundreds of jobs. So their pods get no node, the test marks them ready as a
 * kubelet would, and their address leads to the JobManager of one real job.
 */
@OnCluster
@Isolated("It counts the API server's writes.")
class ManyResourcesTest {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Pattern WRITES =
      Pattern.compile(
          "(?m)^apiserver_request_total\\{.*resource=\"(hiveingestions\".*|(deployments|configmaps|services|networkpolicies)\".*subresource=\"\".*)verb=\"(POST|PUT|PATCH|APPLY|DELETE)\".* (\\S+)$");

  @Test
  void theOperatorHoldsThemInItsMemoryAndWritesNothingWhileNothingChanges(Cluster cluster)
      throws IOException, InterruptedException {
    int count = Form.size(30, 500);
    Ingestion real = new Ingestion(cluster, "real").send(0, 10);
    // With a partition that never goes idle, no time moves in its status.
    real.apply("source: {eventTime: {idleTimeout: 1d}}");
    Kubectl many = new Kubectl(cluster.namespace().namespace() + "-many");
    many.run("create", "namespace", many.namespace());
    try {
      String yaml = new Ingestion(cluster, "each").yaml("runtime: {nodeSelector: {pool: absent}}");
      many.pipe(
          IntStream.range(0, count)
              .mapToObj(i -> yaml.replace("each", "each" + i))
              .collect(joining("---\n")),
          "apply",
          "-f",
          "-");
      awaitAll(many, count, "Unschedulable");
      await().until(() -> many.run("get", "pods", "--output=name").lines().count() == 2L * count);
      real.awaitCaughtUp(10);
      markReady(many, real.ofPods(".status.podIP").split(" ", -1)[0]);
      awaitAll(many, count, "Running");
      assertTheOperatorHasHeld(count);

      long before = writes(many);
      cluster.restartOperator();
      // The new operator waits for the lease, and looks at every resource once a minute after that.
      Thread.sleep(Form.size(25_000, 180_000));

      assertThat(operatorMetrics()).contains("hive_ingestion_operator_leader 1");
      assertThat(writes(many) - before).as("writes, with the restart itself").isEqualTo(1);
      assertTheOperatorHasHeld(count);
    } finally {
      many.run("delete", "namespace", many.namespace(), "--wait=false");
      real.delete();
    }
  }

  private static void awaitAll(Kubectl many, int count, String reason) {
    await()
        .pollInterval(Duration.ofSeconds(3))
        .untilAsserted(() ->
            assertThat(
                    many.run("get", "hi", "--no-headers")
                        .lines()
                        .filter(line -> line.contains(reason))
                        .count())
                .isEqualTo(count));
  }

  private static void markReady(Kubectl many, String address) throws IOException {
    JsonNode pods = JSON.readTree(many.run("get", "pods", "--output=json"));
    JsonNode ready =
        JSON.readTree(
            "{\"phase\": \"Running\", \"podIP\": \"%s\", \"conditions\": [{\"type\": \"Ready\", \"status\": \"True\"}]}"
                .formatted(address));
    for (JsonNode pod : pods.get("items")) {
      ((ObjectNode) pod).set("status", ready);
      ((ObjectNode) pod.get("metadata")).remove("resourceVersion");
    }
    many.pipe(pods.toString(), "replace", "--subresource=status", "-f", "-");
  }

  private static void assertTheOperatorHasHeld(int count) {
    assertThat(
            Cluster.OPERATOR.run(
                "get", "pods", "--output=jsonpath={..limits.memory} {..restartCount}"))
        .matches("(256Mi )+0");
    Form.report(
        "the operator with %d resources: %s"
            .formatted(count, Cluster.OPERATOR.peakMemory("deployment/hive-ingestion-operator")));
  }

  private static String operatorMetrics() {
    String pod = Cluster.OPERATOR.run("get", "pods", "--output=jsonpath={.items[0].metadata.name}");
    return Cluster.OPERATOR.run(
        "get", "--raw", "/api/v1/namespaces/hive-ingestion/pods/" + pod + ":8080/proxy/metrics");
  }

  /** Writes that change nothing count too. */
  private static long writes(Kubectl kubectl) {
    return WRITES
        .matcher(kubectl.run("get", "--raw", "/metrics"))
        .results()
        .mapToLong(match -> (long) Double.parseDouble(match.group(4)))
        .sum();
  }
}
