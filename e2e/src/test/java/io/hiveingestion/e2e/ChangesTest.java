package io.hiveingestion.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

@OnCluster
class ChangesTest {
  @Test
  void plainJsonGivesARowForEachChangeAndOnlyTheIdOfADelete(Cluster cluster) {
    run(cluster, "examples/cdc-hive.yaml", "changes");

    assertThat(cluster.query("ods.changes", "SELECT op, id, name, area_id, money FROM t"))
        .containsExactlyInAnyOrder(
            "[c, 1, 张三, 10, 100]",
            "[c, 2, Bill, 20, 200]",
            "[u, 1, 张三, 10, 150]",
            "[d, 2, null, null, null]");
  }

  @Test
  void debeziumGivesARowForEachChangeAndTheOldRowOfADelete(Cluster cluster) {
    run(cluster, "examples/cdc-debezium.yaml", "debezium-changes");

    assertThat(
            cluster.query("ods.debezium_changes", "SELECT cdc_op, id, name, area_id, money FROM t"))
        .containsExactlyInAnyOrder(
            "[insert, 1, 张三, 10, 100]",
            "[insert, 2, Bill, 20, 200]",
            "[update, 1, 张三, 10, 150]",
            "[delete, 2, Bill, 20, 200]");
  }

  private static void run(Cluster cluster, String example, String name) {
    Ingestion ingestion = new Ingestion(cluster, name);
    cluster.kubectl("apply", "-f", example);
    ingestion.awaitCaughtUp(4);
    ingestion.delete();
  }
}
