package io.hiveingestion.e2e;

import static io.hiveingestion.e2e.Cluster.await;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.ResourceLock;

/** The files of deploy/argocd, with an ArgoCD that can read a git repository in a local folder. */
@OnCluster
@ResourceLock(Cluster.OPERATOR_POD)
class ArgoCdTest {
  private static final Kubectl ARGO = new Kubectl("argocd");
  private static final String TWO_COLUMNS =
      "source: {columns: [{name: id, type: BIGINT}, {name: user_id, type: STRING}]}";

  private final Cluster cluster;
  private final Ingestion synced;
  @TempDir private Path repository;

  ArgoCdTest(Cluster cluster) {
    this.cluster = cluster;
    this.synced = new Ingestion(cluster, "synced");
  }

  @Test
  void gitDrivesAnIngestionAndArgoShowsHowItIs() throws IOException {
    git("init", "--initial-branch=main");
    Programs.run("", List.of("cp", "-r", "deploy", repository.toString()));
    Files.createDirectory(repository.resolve("ingestions"));
    Files.writeString(repository.resolve("ingestions/README"), "Git keeps no empty folder.");
    commit(synced.send(0, 10).yaml("runtime: {nodeSelector: {pool: absent}}"));
    ARGO.run("patch", "configmap", "argocd-cm", "--patch-file", "deploy/argocd/health.yaml");
    ARGO.pipe(
        Files.readString(Kubectl.PROJECT.resolve("deploy/argocd/applications.yaml"))
            .replaceAll("https://git.example.com/.*", "file://" + repository)
            .replace("namespace: default", "namespace: " + cluster.namespace().namespace()),
        "apply",
        "-f",
        "-");
    try {
      awaitHealth("Degraded Unschedulable");
      aCorrectionTakesEffectAndNeitherKindOfApplyLeavesADifference();
      aCommitThatAddsAColumnReachesTheTable();
      aJobThatKeepsFailingIsDegradedAndASuspendedOneIsSuspended();
      aBrokenOneIsDeletedAndItsTableStays();
    } finally {
      ARGO.run("delete", "applications", "hive-ingestion", "ingestions");
    }
  }

  @Test
  void theNamespaceOfABrokenIngestionIsDeletedAtOnce() {
    Kubectl doomed = new Kubectl(cluster.namespace().namespace() + "-doomed");
    doomed.run("create", "namespace", doomed.namespace());
    doomed.pipe(
        synced.yaml("runtime: {image: '" + Cluster.ABSENT_IMAGE + "'}"), "apply", "-f", "-");
    doomed.run("wait", "hi/synced", "--for=jsonpath={.status.phase}=Degraded", Cluster.TIMEOUT);
    assertThat(doomed.run("get", "hi,deployments", "--output=jsonpath={..finalizers}")).isEmpty();

    doomed.run("delete", "namespace", doomed.namespace(), Cluster.TIMEOUT);
  }

  @Test
  void aStatusAboutAnOlderGenerationIsNeverHealthy() throws IOException {
    Path settings =
        Files.writeString(
            repository.resolve("argocd-cm.yaml"),
            "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: argocd-cm}\n"
                + Files.readString(Kubectl.PROJECT.resolve("deploy/argocd/health.yaml")));
    for (int generation : new int[] {1, 2}) {
      Path resource =
          Files.writeString(
              repository.resolve("resource.yaml"),
              """
              apiVersion: hiveingestion.io/v1alpha1
              kind: HiveIngestion
              metadata: {name: a, generation: %d}
              status: {observedGeneration: 1, phase: Running, conditions: [{type: Ready, status: "True", reason: Running, message: Well.}]}
              """
                  .formatted(generation));

      assertThat(
              Programs.run(
                  "",
                  List.of(
                      "argocd",
                      "admin",
                      "settings",
                      "resource-overrides",
                      "health",
                      resource.toString(),
                      "--argocd-cm-path",
                      settings.toString())))
          .contains(generation == 1 ? "STATUS: Healthy" : "STATUS: Progressing");
    }
  }

  private void aCorrectionTakesEffectAndNeitherKindOfApplyLeavesADifference() throws IOException {
    commit(synced.yaml(""));
    awaitHealth("Healthy Running");

    for (String serverSide : List.of("false", "true")) {
      for (String name : List.of("hive-ingestion", "ingestions")) {
        String application = "application/" + name;
        awaitNoOperation(application);
        ARGO.run(
            "patch",
            application,
            "--type=merge",
            "-p",
            "operation: {sync: {syncOptions: [ServerSideApply=%s]}}".formatted(serverSide));
        awaitNoOperation(application);
        refresh(application);
        assertThat(
                field(
                    application,
                    "{.status.operationState.phase} {.status.sync.status} {.status.operationState.operation.sync.syncOptions}"))
            .startsWith("Succeeded Synced")
            .contains("ServerSideApply=" + serverSide);
      }
    }
  }

  private void aCommitThatAddsAColumnReachesTheTable() throws IOException {
    commit(synced.yaml(TWO_COLUMNS));
    await()
        .untilAsserted(
            () -> assertThat(synced.field("{.spec.source.columns}")).contains("user_id"));
    synced.awaitPhase("Running");
    synced.send(10, 20).awaitCaughtUp(20);

    assertThat(cluster.query(synced.table(), "SELECT count(*), count(user_id) FROM t"))
        .containsExactly("[20, 10]");
  }

  private void aJobThatKeepsFailingIsDegradedAndASuspendedOneIsSuspended() throws IOException {
    cluster.inClientPod("deleteTopic", "synced");
    awaitHealth("Degraded TopicMissing");
    assertThat(synced.ofPods(".status.containerStatuses[*].ready")).isEqualTo("true true");

    commit(synced.yaml(TWO_COLUMNS + ", suspend: true"));
    awaitHealth("Suspended Suspended");
  }

  private void aBrokenOneIsDeletedAndItsTableStays() throws IOException {
    commit(synced.yaml("runtime: {nodeSelector: {pool: absent}}"));
    awaitHealth("Degraded Unschedulable");

    // ArgoCD does not prune the last resource of an application by itself.
    commit("{apiVersion: v1, kind: ConfigMap, metadata: {name: all-that-is-left}}");

    await()
        .untilAsserted(() ->
            assertThat(cluster.kubectl("get", "hi", "--output=name")).doesNotContain("synced"));
    synced.awaitNo("pods,deployments");
    synced.assertEachIdOnce(20);
  }

  private void awaitHealth(String start) {
    await()
        .untilAsserted(() ->
            assertThat(
                    field(
                        "application/ingestions",
                        "{.status.health.status} {.status.resources[0].health.message}"))
                .startsWith(start));
  }

  private static void awaitNoOperation(String application) {
    await()
        .untilAsserted(() ->
            assertThat(field(application, "{.operation}{.status.sync.status}"))
                .isEqualTo("Synced"));
  }

  private static void refresh(String application) {
    ARGO.run("annotate", "--overwrite", application, "argocd.argoproj.io/refresh=hard");
    await()
        .untilAsserted(() ->
            assertThat(field(application, "{.metadata.annotations.argocd\\.argoproj\\.io/refresh}"))
                .isEmpty());
  }

  private static String field(String application, String jsonPath) {
    return ARGO.run("get", application, "--output=jsonpath=" + jsonPath);
  }

  private void commit(String yaml) throws IOException {
    Files.writeString(repository.resolve("ingestions/synced.yaml"), yaml);
    git("add", ".");
    git("-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "--message=Change");
  }

  private void git(String... arguments) {
    Programs.run(
        "",
        Stream.concat(Stream.of("git", "-C", repository.toString()), Stream.of(arguments))
            .toList());
  }
}
