package io.hiveingestion.operator.desired;

import static io.hiveingestion.operator.Fixtures.KERBEROS;
import static io.hiveingestion.operator.Fixtures.SETTINGS;
import static io.hiveingestion.operator.Fixtures.ingestion;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.VolumeProjection;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicy;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hiveingestion.crds.HiveIngestion;
import io.hiveingestion.crds.JobPods;
import io.hiveingestion.crds.check.Problems;
import io.hiveingestion.crds.check.ResourceFile;
import io.hiveingestion.operator.Fixtures;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DesiredResourcesTest {
  private final HiveIngestion orders = ingestion("orders");
  private final DesiredResources desired = DesiredResources.of(orders, SETTINGS, "");

  @Test
  void eachPodIsGivenItsRoleTheSpecAndTheJobManagersName() {
    ConfigMap configMap = only(ConfigMap.class);
    assertThat(templates(desired))
        .extracting(pod -> pod.getSpec().getContainers().getFirst().getArgs().getFirst())
        .containsExactly(JobPods.JOB_MANAGER_ROLE, JobPods.TASK_MANAGER_ROLE);

    for (PodTemplateSpec pod : templates(desired)) {
      var container = pod.getSpec().getContainers().getFirst();
      var volume = pod.getSpec().getVolumes().getFirst().getConfigMap();
      var item = volume.getItems().getFirst();
      Problems problems = new Problems();
      byte[] file = configMap.getData().get(item.getKey()).getBytes(UTF_8);

      assertThat(volume.getName()).isEqualTo(configMap.getMetadata().getName());
      assertThat(ResourceFile.parse(file, problems))
          .isEqualTo(new ResourceFile("orders", orders.getSpec()));
      assertThat(problems.all()).isEmpty();
      assertThat(container.getArgs())
          .endsWith(
              container.getVolumeMounts().getFirst().getMountPath() + "/" + item.getPath(),
              only(Service.class).getMetadata().getName());
    }
  }

  @Test
  void eachKindOfPodHasTheKeytabAndKrb5ConfAsFilesAndNoOtherKey() {
    List<PodTemplateSpec> pods =
        new ArrayList<>(
            templates(DesiredResources.of(ingestion("orders", KERBEROS), SETTINGS, "")));
    DesiredResources.of(Fixtures.batch("orders", KERBEROS), SETTINGS, "")
        .ofKind(Job.class)
        .forEach(job -> pods.add(job.getSpec().getTemplate()));

    assertThat(pods).hasSize(3);
    for (PodTemplateSpec pod : pods) {
      var container = pod.getSpec().getContainers().getFirst();
      var volume = pod.getSpec().getVolumes().get(2);
      assertThat(container.getEnv()).noneMatch(each -> each.getName().startsWith("SECRET_"));
      assertThat(container.getVolumeMounts())
          .extracting("name", "mountPath", "readOnly")
          .contains(tuple(volume.getName(), JobPods.SECRET_FILES_FOLDER, true));
      assertThat(volume.getProjected().getSources())
          .map(VolumeProjection::getSecret)
          .flatMap(secret ->
              secret.getItems().stream()
                  .map(item -> tuple(secret.getName(), item.getKey(), item.getPath()))
                  .toList())
          .containsExactly(
              tuple("login", "keytab", "login/keytab"),
              tuple("realm", "krb5.conf", "realm/krb5.conf"));
    }
  }

  @Test
  void podsHaveNoTokenAndCannotWriteToTheirImage() {
    assertThat(templates(desired))
        .allSatisfy(pod -> {
          var security = pod.getSpec().getContainers().getFirst().getSecurityContext();
          assertThat(pod.getSpec().getAutomountServiceAccountToken()).isFalse();
          assertThat(security.getReadOnlyRootFilesystem()).isTrue();
        });
  }

  @Test
  void theServiceLeadsToThisRevisionsJobManagerOnly() {
    var selector = only(Service.class).getSpec().getSelector().entrySet();
    List<PodTemplateSpec> changed =
        templates(DesiredResources.of(ingestion("orders", "where: amount > 0"), SETTINGS, ""));

    assertThat(List.of(templates(desired).get(0), templates(desired).get(1), changed.getFirst()))
        .extracting(pod -> pod.getMetadata().getLabels().entrySet().containsAll(selector))
        .containsExactly(true, false, false);
  }

  @Test
  void onlyTheJobAndTheOperatorMayReachThePods() {
    var policy = only(NetworkPolicy.class).getSpec();
    var selector = policy.getPodSelector().getMatchLabels();
    var others = templates(DesiredResources.of(ingestion("clicks"), SETTINGS, ""));

    assertThat(templates(desired))
        .allMatch(pod -> pod.getMetadata().getLabels().entrySet().containsAll(selector.entrySet()));
    assertThat(others)
        .noneMatch(
            pod -> pod.getMetadata().getLabels().entrySet().containsAll(selector.entrySet()));
    assertThat(policy.getIngress())
        .satisfiesExactly(
            job ->
                assertThat(job.getFrom())
                    .singleElement()
                    .returns(policy.getPodSelector(), peer -> peer.getPodSelector())
                    .returns(null, peer -> peer.getNamespaceSelector()),
            operator -> {
              assertThat(operator.getFrom().getFirst().getNamespaceSelector().getMatchLabels())
                  .containsValue(SETTINGS.namespace());
              assertThat(operator.getPorts())
                  .extracting(port -> port.getPort().getIntVal())
                  .containsExactly(JobPods.REST_PORT);
            });
  }

  @Test
  void podsChangeWithWhatTheyRunAndWithNothingElse() {
    HiveIngestion sameJob = ingestion("orders", "runtime: {parallelism: 1}");
    sameJob.getMetadata().setGeneration(2L);
    sameJob.getMetadata().getLabels().put("team", "sales");
    HiveIngestion madeAgain = ingestion("orders");
    madeAgain.getMetadata().setUid("second");

    assertThat(DesiredResources.of(sameJob, SETTINGS, "")).isEqualTo(desired);
    assertThat(
            List.of(
                DesiredResources.of(ingestion("orders", "where: amount > 0"), SETTINGS, ""),
                DesiredResources.of(orders, Fixtures.settings("JOB_IMAGE", "job:2"), ""),
                DesiredResources.of(madeAgain, SETTINGS, "")))
        .allSatisfy(other -> {
          assertThat(other.revision()).isNotEqualTo(desired.revision());
          assertThat(templates(other)).doesNotContainAnyElementsOf(templates(desired));
        });
  }

  @ParameterizedTest
  @CsvSource({
    "parallelism: 1, 1, 896Mi",
    "parallelism: 4, 1, 2048Mi",
    "parallelism: 5, 2, 1664Mi",
    "memory: 4Gi, 1, 4Gi"
  })
  void taskManagersFollowTheParallelismAndTheMemory(String runtime, int replicas, String memory) {
    HiveIngestion ingestion = ingestion("orders", "runtime: {" + runtime + "}");
    var spec =
        DesiredResources.of(ingestion, SETTINGS, "")
            .ofKind(Deployment.class)
            .toList()
            .get(1)
            .getSpec();

    assertThat(spec.getReplicas()).isEqualTo(replicas);
    assertThat(spec.getTemplate().getSpec().getContainers().getFirst().getResources().getLimits())
        .containsEntry("memory", new Quantity(memory));
  }

  @Test
  void placementAndExtrasReachEveryPod() {
    HiveIngestion placed =
        ingestion(
            "orders",
            "runtime:",
            "  labels: {team: sales}",
            "  annotations: {note: kept}",
            "  nodeSelector: {pool: data}",
            "  nodeAffinity: [{key: zone, operator: NotIn, values: [a]}]",
            "  tolerations: [{key: spot, operator: Exists, effect: NoSchedule}]",
            "  priorityClassName: high",
            "  imagePullSecrets: [{name: registry}]",
            "  env: {HADOOP_USER_NAME: '$(POD_IP)'}",
            "  volumes: [{mountPath: /mnt/jars, persistentVolumeClaim: {name: jars}}]");

    assertThat(templates(DesiredResources.of(placed, SETTINGS, "")))
        .hasSize(2)
        .allSatisfy(pod ->
            assertThat(new KubernetesSerialization().asJson(pod))
                .contains(
                    "\"team\":\"sales\"",
                    "\"note\":\"kept\"",
                    "\"nodeSelector\":{\"pool\":\"data\"}",
                    "{\"key\":\"zone\",\"operator\":\"NotIn\",\"values\":[\"a\"]}",
                    "{\"effect\":\"NoSchedule\",\"key\":\"spot\",\"operator\":\"Exists\"}",
                    "\"priorityClassName\":\"high\"",
                    "\"imagePullSecrets\":[{\"name\":\"registry\"}]",
                    "\"value\":\"$$(POD_IP)\"",
                    "\"claimName\":\"jars\"",
                    "\"mountPath\":\"/mnt/jars\""));
  }

  @Test
  void withAStandbyThePodsMayTouchTheirOwnElectionAndNothingElse() {
    DesiredResources doubled =
        DesiredResources.of(ingestion("orders", "runtime: {highAvailability: true}"), SETTINGS, "");
    String election = doubled.ofKind(ConfigMap.class).toList().get(1).getMetadata().getName();

    assertThat(doubled.ofKind(Deployment.class))
        .extracting(each -> each.getSpec().getReplicas())
        .containsExactly(2, 1);
    assertThat(templates(doubled))
        .allMatch(pod -> pod.getSpec().getServiceAccountName().equals("orders-job"));
    assertThat(
            doubled
                .ofKind(io.fabric8.kubernetes.api.model.rbac.Role.class)
                .flatMap(role -> role.getRules().stream()))
        .singleElement()
        .returns(List.of("configmaps"), rule -> rule.getResources())
        .returns(List.of(election), rule -> rule.getResourceNames());
  }

  @Test
  void prometheusMayReachTheMetricsPortAlone() {
    var rules =
        DesiredResources.of(orders, Fixtures.settings("METRICS_NAMESPACE", "monitoring"), "")
            .ofKind(NetworkPolicy.class)
            .findAny()
            .orElseThrow()
            .getSpec()
            .getIngress();

    assertThat(rules).hasSize(3);
    assertThat(rules.get(2).getFrom().getFirst().getNamespaceSelector().getMatchLabels())
        .containsValue("monitoring");
    assertThat(rules.get(2).getPorts())
        .extracting(port -> port.getPort().getIntVal())
        .containsExactly(JobPods.METRICS_PORT);
  }

  @ParameterizedTest
  @CsvSource({
    "image: 'job:1', true",
    "image: 'data.example.com/team/job:2', true",
    "image: 'dataXexample.com/team/job:2', false",
    "image: 'data.example.com/teamwork/job:2', false",
    "serviceAccountName: ingest, true",
    "serviceAccountName: admin, false",
    "serviceAccountName: default, false"
  })
  void onlyListedImagesAndAccountsAreAllowed(String runtime, boolean allowed) {
    OperatorSettings settings =
        Fixtures.settings(
            "ALLOWED_IMAGES",
            "data.example.com/team/*",
            "ALLOWED_SERVICE_ACCOUNTS",
            "*/ingest, other/admin");

    assertThat(settings.refusals(ingestion("orders", "runtime: {" + runtime + "}")).isEmpty())
        .isEqualTo(allowed);
  }

  @Test
  void everyLegalNameGivesLegalAndDistinctNames() {
    List<HasMetadata> objects =
        List.of(
                "a.b",
                "a-b",
                "9lives",
                "hi-9lives",
                "x".repeat(40),
                "x".repeat(253),
                "x".repeat(252) + "y",
                "x".repeat(28) + "." + "y".repeat(30))
            .stream()
            .flatMap(name -> DesiredResources.of(ingestion(name), SETTINGS, "").objects().stream())
            .toList();

    assertThat(objects)
        .allSatisfy(object -> {
          assertThat(object.getMetadata().getName()).matches("[a-z][-a-z0-9]{0,61}[a-z0-9]");
          assertThat(object.getMetadata().getLabels().values())
              .allMatch(value -> value.matches("[a-z0-9][-a-z0-9]{0,61}[a-z0-9]"));
        })
        .extracting(object -> object.getKind() + "/" + object.getMetadata().getName())
        .doesNotHaveDuplicates();
  }

  private <R extends HasMetadata> R only(Class<R> kind) {
    return assertThat(desired.ofKind(kind)).singleElement().actual();
  }

  private static List<PodTemplateSpec> templates(DesiredResources desired) {
    return desired.ofKind(Deployment.class).map(each -> each.getSpec().getTemplate()).toList();
  }
}
