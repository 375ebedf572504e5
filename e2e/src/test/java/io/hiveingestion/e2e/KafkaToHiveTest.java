package io.hiveingestion.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@OnCluster
class KafkaToHiveTest {
  private static final String EXAMPLE = "examples/kafka-hive.yaml";

  private final Cluster cluster;

  KafkaToHiveTest(Cluster cluster) {
    this.cluster = cluster;
  }

  @Test
  void theExampleGivesItsRowsOnceEvenIfItIsDeletedAndAppliedAgain() {
    Ingestion orders = new Ingestion(cluster, "orders");
    cluster.kubectl("apply", "-f", EXAMPLE);
    orders.awaitCaughtUp(5);

    assertThat(cluster.kubectl("get", "hiveingestions"))
        .containsPattern("orders +Running +ods.orders +0 +5 +0 ");
    assertThat(orders()).containsExactly("[2020-06-29, 12, a1111, 5, 57.0]");

    cluster.kubectl("delete", "-f", EXAMPLE);
    orders.awaitNo("pods,deployments,services,configmaps,networkpolicies");
    // No job is left, so only the second run can bring this record.
    cluster.send(
        "orders",
        """
        {"user_id": "b2222", "order_amount": 100.0, "log_ts": "2020-06-29 13:05:00"}\
        """);
    cluster.kubectl("apply", "-f", EXAMPLE);
    orders.awaitCaughtUp(6);

    assertThat(orders())
        .containsExactly("[2020-06-29, 12, a1111, 5, 57.0]", "[2020-06-29, 13, b2222, 1, 100.0]");
    cluster.kubectl("delete", "-f", EXAMPLE);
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
    Ingestion doubled = new Ingestion(cluster, name);
    Path file = folder.resolve("doubled.yaml");

    cluster.kubectl("apply", "-f", Files.writeString(file, resource).toString());
    doubled.awaitPhase("Failed");

    assertThat(doubled.field("{.status.conditions[0]['status', 'reason', 'message']}"))
        .startsWith("False InvalidSpec")
        .contains("spec.select[1]", "order_amont");

    Files.writeString(file, resource.replace("order_amont", "order_amount"));
    cluster.kubectl("apply", "-f", file.toString());
    doubled.awaitCaughtUp(5);

    assertThat(doubled.field("{.status.observedGeneration}")).isEqualTo("2");
    assertThat(cluster.query("ods.doubled", "SELECT sum(doubled) FROM t WHERE user_id = 'a1111'"))
        .containsExactly("[114.0]");
    cluster.kubectl("delete", "-f", file.toString());
  }

  private List<String> orders() {
    return cluster.query(
        "ods.orders",
        "SELECT dt, hr, user_id, count(*), sum(order_amount) FROM t GROUP BY ALL ORDER BY ALL");
  }
}
