package io.hiveingestion.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

@OnCluster
class JoinTest {
  @Test
  void aRowInsertedIntoTheDimensionShowsInRecordsSentFifteenSecondsLater(Cluster cluster)
      throws InterruptedException {
    Ingestion scores = new Ingestion(cluster, "scores");
    cluster.kubectl("apply", "-f", "examples/dim-join.yaml");
    scores.awaitCaughtUp(3);

    cluster.addProduct("p2,Ada,1.5,1,2,3,me");
    Thread.sleep(15_000);
    cluster.send("scores", "Ada,99.0,0755");
    scores.awaitCaughtUp(4);
    scores.delete();

    assertThat(
            cluster.query(
                "ods.scores", "SELECT name1, scoure, zonecode, product_id, unit_price FROM t"))
        .containsExactlyInAnyOrder(
            "[Bill, 91.5, 021, Bill, 9.2200]",
            "[Bill, 78.0, 010, Bill, 9.2200]",
            "[Ada, 88.5, 0755, null, null]",
            "[Ada, 99.0, 0755, p2, 1.5000]");
  }
}
