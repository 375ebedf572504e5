package io.hiveingestion.e2e;

import static io.hiveingestion.e2e.Cluster.await;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@OnCluster
class KillTest {
  private final long seed = System.nanoTime();
  private final Random random = new Random(seed);

  @Execution(ExecutionMode.CONCURRENT)
  @ParameterizedTest(name = "highAvailability: {0}")
  @ValueSource(booleans = {false, true})
  void podsKilledAtRandomLoseAndDoubleNoRow(boolean standby, Cluster cluster)
      throws InterruptedException {
    Ingestion killed = new Ingestion(cluster, standby ? "killed-ha" : "killed").send(0, 10);
    killed.apply(
        "sink: {commitInterval: 1s}, runtime: {parallelism: 2, highAvailability: %s}"
            .formatted(standby));
    Trickle trickle = new Trickle(killed, 10);
    awaitMoreRows(killed);
    if (standby) {
      // On an idle node, the leader's replacement can start before the standby's next bid.
      assertThat(IntStream.range(0, 5).anyMatch(attempt -> theStandbyTakesOver(killed))).isTrue();
    }

    int kills = Form.size(2, 20);
    for (int i = 0; i < kills; i++) {
      Thread.sleep(random.nextInt(5000));
      killOne(killed);
      // The other kills hit a job that is still recovering.
      if (random.nextInt(3) > 0) {
        awaitMoreRows(killed);
      }
    }

    long sent = trickle.stop().sent();
    killed.awaitCaughtUp(sent);
    killed.assertEachIdOnce(sent);
    Form.report(
        "%s: %d kills with the seed %d, %d rows, each once"
            .formatted(killed.name(), kills, seed, sent));
    killed.delete();
  }

  private static boolean theStandbyTakesOver(Ingestion ingestion) {
    Cluster cluster = ingestion.cluster();
    cluster.kubectl(
        "wait", "hi/" + ingestion.name(), "--for=condition=StandbyReady", Cluster.TIMEOUT);
    String selector =
        "--selector=app.kubernetes.io/component=jobmanager,hiveingestion.io/ingestion="
            + ingestion.name();
    List<String> addresses =
        List.of(
            cluster
                .kubectl("get", "pods", selector, "--output=jsonpath={.items[*].status.podIP}")
                .split(" ", -1));
    int leader = leads(ingestion, addresses.getFirst()) ? 0 : 1;
    assertThat(leads(ingestion, addresses.get(leader))).isTrue();

    cluster.kubectl(
        "delete", "pods", selector, "--field-selector=status.podIP=" + addresses.get(leader));

    await().until(() -> !leads(ingestion, addresses.get(leader)));
    awaitMoreRows(ingestion);
    return leads(ingestion, addresses.get(1 - leader));
  }

  private static boolean leads(Ingestion ingestion, String address) {
    return ingestion
        .cluster()
        .kubectl(
            "get",
            "configmaps",
            "--output=yaml",
            "--selector=app.kubernetes.io/component=election,hiveingestion.io/ingestion="
                + ingestion.name())
        .contains("@" + address + ":");
  }

  private void killOne(Ingestion ingestion) {
    await()
        .ignoreException(IllegalStateException.class)
        .untilAsserted(() -> {
          List<String> pods = ingestion.objects("pods").lines().toList();
          assertThat(pods).isNotEmpty();
          String pod = pods.get(random.nextInt(pods.size()));
          if (random.nextBoolean()) {
            ingestion.cluster().kubectl("delete", pod, "--grace-period=0", "--force");
          } else {
            // A container's first process ignores SIGKILL from inside. This crashes it as
            // abruptly.
            ingestion.cluster().kubectl("exec", pod, "--", "bash", "-c", "kill -SEGV 1");
          }
        });
  }

  /** The first rise may be of a commit that came before the kill. */
  private static void awaitMoreRows(Ingestion ingestion) {
    for (int rise = 0; rise < 2; rise++) {
      long rows = ingestion.rows();
      await().atMost(Duration.ofMinutes(7)).until(() -> ingestion.rows() > rows);
    }
  }
}
