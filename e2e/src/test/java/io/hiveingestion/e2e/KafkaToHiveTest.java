package io.hiveingestion.e2e;

import static io.hiveingestion.e2e.Cluster.TIMEOUT;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

@EnabledIfSystemProperty(named = "e2e", matches = "true", disabledReason = "Run e2e/run.")
class KafkaToHiveTest {
  private static final String EXAMPLE = "examples/kafka-hive.yaml";

  @RegisterExtension static final Cluster CLUSTER = new Cluster();

  @Test
  void theExampleGivesItsRowsOnceEvenIfItIsDeletedAndAppliedAgain() {
    CLUSTER.kubectl("apply", "-f", EXAMPLE);
    awaitCaughtUp("orders", 5);

    assertThat(CLUSTER.kubectl("get", "hiveingestions"))
        .containsPattern("orders +Running +ods.orders +0 +5 +0 ");
    assertThat(orders()).containsExactly("[2020-06-29, 12, a1111, 5, 57.0]");

    CLUSTER.kubectl("delete", "-f", EXAMPLE);
    await()
        .untilAsserted(
            () ->
                assertThat(names("pods,deployments,services,configmaps,networkpolicies", "orders"))
                    .isEmpty());
    // No job is left, so only the second run can bring this record.
    CLUSTER.send(
        "orders",
        """
        {"user_id": "b2222", "order_amount": 100.0, "log_ts": "2020-06-29 13:05:00"}\
        """);
    CLUSTER.kubectl("apply", "-f", EXAMPLE);
    awaitCaughtUp("orders", 6);

    assertThat(orders())
        .containsExactly("[2020-06-29, 12, a1111, 5, 57.0]", "[2020-06-29, 13, b2222, 1, 100.0]");
    CLUSTER.kubectl("delete", "-f", EXAMPLE);
  }

  @Test
  void aBadExpressionShowsInTheStatusUntilItIsCorrected(@TempDir Path folder) throws IOException {
    // A Service could not have this name.
    String name = "2.times";
    String resource =
        Files.readString(Kubectl.PROJECT.resolve(EXAMPLE))
            .replace("name: orders", "name: " + name)
            .replace("ods.orders", "ods.doubled")
            .replace("order_amount]", "order_amont * 2 AS doubled]");
    Path file = folder.resolve("doubled.yaml");

    CLUSTER.kubectl("apply", "-f", Files.writeString(file, resource).toString());
    CLUSTER.kubectl("wait", "hi/" + name, "--for=jsonpath={.status.phase}=Failed", TIMEOUT);

    assertThat(field(name, "{.status.conditions[0]['status', 'reason', 'message']}"))
        .startsWith("False InvalidSpec")
        .contains("spec.select[1]", "order_amont");

    Files.writeString(file, resource.replace("order_amont", "order_amount"));
    CLUSTER.kubectl("apply", "-f", file.toString());
    awaitCaughtUp(name, 5);

    assertThat(field(name, "{.status.observedGeneration}")).isEqualTo("2");
    assertThat(CLUSTER.query("ods.doubled", "SELECT sum(doubled) FROM t WHERE user_id = 'a1111'"))
        .containsExactly("[114.0]");
    CLUSTER.kubectl("delete", "-f", file.toString());
  }

  private static List<String> orders() {
    return CLUSTER.query(
        "ods.orders",
        "SELECT dt, hr, user_id, count(*), sum(order_amount) FROM t GROUP BY ALL ORDER BY ALL");
  }

  private static void awaitCaughtUp(String name, int leastRows) {
    CLUSTER.kubectl("wait", "hi/" + name, "--for=condition=Ready", TIMEOUT);
    await()
        .untilAsserted(
            () -> {
              assertThat(Long.parseLong(field(name, "{.status.progress.counts.rows}")))
                  .isGreaterThanOrEqualTo(leastRows);
              assertThat(field(name, "{.status.progress.lag}")).isEqualTo("0");
            });
  }

  private static String field(String name, String jsonPath) {
    return CLUSTER.kubectl("get", "hi/" + name, "--output=jsonpath=" + jsonPath);
  }

  private static String names(String kinds, String ingestion) {
    return CLUSTER.kubectl(
        "get", kinds, "--selector=hiveingestion.io/ingestion=" + ingestion, "--output=name");
  }

  private static ConditionFactory await() {
    return Awaitility.await().pollInterval(Duration.ofSeconds(1)).atMost(Duration.ofMinutes(3));
  }
}
