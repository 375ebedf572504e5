package io.hiveingestion.e2e;

import static io.hiveingestion.e2e.Cluster.await;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;

/** One stream, with a Secret and a ConfigMap, through all that may happen to it. */
@OnCluster
@ResourceLock(Cluster.OPERATOR_POD)
class LifecycleTest {
  private static final String SITE =
      "<configuration><property><name>hive.metastore.uris</name><value>thrift://metastore:9083</value></property></configuration>";
  private static final String CHANGES =
      """
      source: {kafka: {secretProperties: {client.id: {name: life, key: token}}}}, \
      hive: {metastoreUri: null, configMapRef: {name: site}, secretProperties: {made.up: {name: life, key: token}}}, \
      runtime: {checkpointDirectory: 'hdfs://hdfs:8020/checkpoints', memory: 1024Mi, cpu: '0.1', \
      env: {EMPTY: ''}, volumes: [{mountPath: /mnt/site, configMap: {name: site}}], \
      flinkConfiguration: {heartbeat.timeout: 77 s}}\
      """;

  private final Cluster cluster;
  private final Ingestion life;

  LifecycleTest(Cluster cluster) {
    this.cluster = cluster;
    this.life = new Ingestion(cluster, "life");
  }

  @Test
  void aStreamKeepsItsPlaceThroughItsWholeLife() {
    cluster.kubectl("create", "secret", "generic", "life", "--from-literal=token=hunter2");
    cluster.kubectl("create", "configmap", "site", "--from-literal=hive-site.xml=" + SITE);
    life.send(0, 10).apply(CHANGES).awaitCaughtUp(10);

    flinkShowsItsSettingsButNoSecret();
    flinkTakesNoOrders();
    whatIsChangedByHandComesBackAndTheOperatorsRestartRestartsNothing();
    aChangedSecretReplacesThePods();
    aSecondResourceWaitsThroughASuspensionAndThenGoesOn();
  }

  private void flinkShowsItsSettingsButNoSecret() {
    String shown =
        Stream.of(
                "jobmanager/config",
                "jobmanager/environment",
                job() + "/config",
                job() + "/checkpoints")
            .map(path -> rest("GET", path))
            .collect(joining());
    assertThat(shown)
        .contains("77 s", "made.up", "hdfs://hdfs:8020/checkpoints/e2e.life")
        .doesNotContain("hunter2");
    assertThat(
            cluster.kubectl("get", "hi,configmaps,deployments,events", "--output=yaml")
                + cluster.kubectl("logs", "deployment/life-jobmanager")
                + cluster.kubectl("logs", "deployment/life-taskmanager"))
        .doesNotContain("hunter2");
  }

  private void flinkTakesNoOrders() {
    String job = job();
    assertThat(
            List.of(
                rest("PATCH", job + "?mode=cancel"),
                rest("GET", job + "/yarn-cancel"),
                rest("GET", job + "/yarn-stop"),
                rest("POST", job + "/stop"),
                rest("POST", job + "/savepoints"),
                rest("POST", "jobs"),
                rest("POST", "jars/upload"),
                rest("DELETE", "cluster")))
        .allMatch(answer -> answer.startsWith("HTTP/1.1 404"));
    assertThat(rest("GET", "jobs/overview")).contains("\"state\":\"RUNNING\"");
  }

  private void whatIsChangedByHandComesBackAndTheOperatorsRestartRestartsNothing() {
    String pods = podLives();
    String before = objects();

    cluster.kubectl("delete", "networkpolicy/life-job");
    cluster.kubectl("patch", "configmap/life-job", "-p", "data: {added: text}");
    cluster.kubectl(
        "patch", "service/life-jobmanager", "-p", "spec: {ports: [{name: added, port: 1}]}");
    cluster.kubectl("rollout", "pause", "deployment/life-jobmanager");
    cluster.kubectl("label", "deployment/life-taskmanager", "app.kubernetes.io/managed-by-");
    await().ignoreExceptions().untilAsserted(() -> assertThat(objects()).isEqualTo(before));
    cluster.restartOperator();
    life.send(10, 20).awaitCaughtUp(20);

    assertThat(podLives()).isNotBlank().isEqualTo(pods);
  }

  private void aChangedSecretReplacesThePods() {
    List<String> old = life.objects("pods").lines().toList();

    cluster.kubectl("patch", "secret/life", "-p", "stringData: {token: changed}");

    await()
        .untilAsserted(() ->
            assertThat(life.objects("pods").lines()).hasSize(2).doesNotContainAnyElementsOf(old));
    life.send(20, 30).awaitCaughtUp(30);
  }

  private void aSecondResourceWaitsThroughASuspensionAndThenGoesOn() {
    Ingestion heir =
        new Ingestion(cluster, "next")
            .apply(
                CHANGES.replace("kafka: {", "kafka: {topics: [life], ")
                    + ", sink: {table: e2e.life}");
    assertThat(heir.awaitReason("TableInUse")).contains("/life has the table e2e.life");

    // Here, since a kubelet that has seen this reads it no more until all its pods have gone.
    cluster.kubectl("patch", "configmap/life-job", "-p", "immutable: true");
    await()
        .ignoreExceptions()
        .until(() ->
            cluster
                .kubectl("get", "configmap/life-job", "--output=jsonpath={.immutable}")
                .isEmpty());

    life.patch("suspend: true");
    life.awaitPhase("Suspended");
    // A pod that has ended is listed a moment longer.
    assertThat(life.ofPods(".status.phase")).doesNotContain("Pending", "Running");
    assertThat(heir.objects("pods")).isEmpty();
    await().until(() -> life.objects("pods").isEmpty());
    assertThat(cluster.kubectl("events", "--for=hiveingestion/life"))
        .contains("Starting", "Running", "Suspended");
    life.send(30, 40).delete();

    heir.awaitCaughtUp(40);
    heir.delete();
    life.assertEachIdOnce(40);
  }

  private String podLives() {
    return life.ofPods(".metadata.uid") + life.ofPods(".status.containerStatuses[*].restartCount");
  }

  private String objects() {
    return cluster.kubectl(
        "get",
        "networkpolicy/life-job",
        "configmap/life-job",
        "service/life-jobmanager",
        "deployment/life-jobmanager",
        "deployment/life-taskmanager",
        "--output=jsonpath={.items[*].metadata.labels}{.items[*].spec}{.items[*].data}");
  }

  private String job() {
    Matcher id = Pattern.compile("\"jid\":\"(\\w+)\"").matcher(rest("GET", "jobs/overview"));
    assertThat(id.find()).isTrue();
    return "jobs/" + id.group(1);
  }

  /** From inside the job, which its NetworkPolicy admits. */
  private String rest(String method, String path) {
    return cluster.pipe(
        method
            + " /"
            + path
            + " HTTP/1.1\r\nHost: flink\r\nConnection: close\r\nContent-Length: 0\r\n\r\n",
        "exec",
        "-i",
        "deployment/life-taskmanager",
        "--",
        "bash",
        "-c",
        "exec 3<>/dev/tcp/life-jobmanager/8081; cat >&3; cat <&3");
  }
}
