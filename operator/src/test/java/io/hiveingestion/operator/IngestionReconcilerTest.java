package io.hiveingestion.operator;

import static io.hiveingestion.operator.Fixtures.SETTINGS;
import static io.hiveingestion.operator.Fixtures.batch;
import static io.hiveingestion.operator.Fixtures.end;
import static io.hiveingestion.operator.Fixtures.exit;
import static io.hiveingestion.operator.Fixtures.ingestion;
import static io.hiveingestion.operator.Fixtures.progress;
import static io.hiveingestion.operator.Fixtures.readyPod;
import static io.hiveingestion.operator.Fixtures.scheduledJob;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.fabric8.kubernetes.client.dsl.base.CustomResourceDefinitionContext;
import io.fabric8.kubernetes.client.server.mock.KubernetesCrudDispatcher;
import io.fabric8.kubernetes.client.server.mock.KubernetesMockServer;
import io.fabric8.mockwebserver.Context;
import io.fabric8.mockwebserver.MockWebServer;
import io.hiveingestion.crds.HiveIngestion;
import io.hiveingestion.crds.status.IngestionStatus;
import io.hiveingestion.crds.status.IngestionStatus.Phase;
import io.hiveingestion.operator.apply.LeanClient;
import io.hiveingestion.operator.desired.Labels;
import io.hiveingestion.operator.desired.OperatorSettings;
import io.hiveingestion.operator.flink.JobManagerClient;
import io.javaoperatorsdk.operator.Operator;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The whole operator against a mock API server. The test plays the kubelet and Flink. */
class IngestionReconcilerTest {
  private final KubernetesMockServer server =
      new KubernetesMockServer(
          new Context(),
          new MockWebServer(),
          new HashMap<>(),
          new KubernetesCrudDispatcher(
              List.of(CustomResourceDefinitionContext.fromCustomResourceType(HiveIngestion.class))),
          false);
  private KubernetesClient client;
  private KubernetesClient operatorsClient;
  private PrometheusRegistry registry;
  private FakeJobManager flink;
  private Operator operator;
  private OperatorSettings settings = SETTINGS;

  @BeforeEach
  void start() throws IOException {
    server.init(InetAddress.getLoopbackAddress(), 0);
    Config config = Config.empty();
    config.setMasterUrl(server.url("/"));
    config.setNamespace("team");
    config.setHttp2Disable(true);
    client = new KubernetesClientBuilder().withConfig(config).build();
    operatorsClient = LeanClient.of(config);
    flink = new FakeJobManager().state("RUNNING").progress(progress(5));
    startOperator();
  }

  @AfterEach
  void stop() {
    operator.stop();
    client.close();
    operatorsClient.close();
    flink.close();
    server.destroy();
  }

  @Test
  void aResourceBecomesAClusterThatItOwnsAndThenRuns() {
    HiveIngestion orders = client.resource(ingestion("orders")).create();
    awaitStatus("orders", status -> assertThat(status.phase()).isEqualTo(Phase.PENDING));

    assertThat(objects())
        .allMatch(object -> object.hasOwnerReferenceFor(orders))
        .extracting(object -> object.getKind() + "/" + object.getMetadata().getName())
        .containsExactlyInAnyOrder(
            "ConfigMap/orders-job",
            "NetworkPolicy/orders-job",
            "Service/orders-jobmanager",
            "Deployment/orders-jobmanager",
            "Deployment/orders-taskmanager");
    assertThat(resource("orders").get().getFinalizers()).isEmpty();

    startPods("orders");
    awaitRunning("orders");
    flink.progress(progress(6));
    awaitStatus("orders", status -> assertThat(status.progress()).isEqualTo(progress(6)));
  }

  @Test
  void aLongStatusIntervalHoldsProgressBackButNotTrouble() {
    restartOperator("STATUS_INTERVAL", "10m");
    run("orders");

    flink.progress(progress(6));
    int polls = flink.requests();
    await().until(() -> flink.requests() > polls + 10);
    assertThat(resource("orders").get().getStatus().progress()).isEqualTo(progress(5));

    flink.failedWith("ingestion failure [TOPIC_MISSING] It is gone.").state("RESTARTING");
    awaitReason("orders", "TopicMissing");
  }

  @Test
  void nothingIsWrittenWhileNothingChangesEvenByANewOperator() {
    run("orders");
    operator.stop();
    int before = server.getRequestCount();
    int polls = flink.requests();

    startOperator();
    await().until(() -> flink.requests() > polls + 10);

    assertThat(Stream.generate(this::nextMethod).limit(server.getRequestCount()).skip(before))
        .containsOnly("GET");
  }

  @Test
  void aNewSpecIsReadyOnlyWithItsOwnPods() {
    run("orders");

    changeSpec(ingestion("orders", "where: amount > 0"));

    awaitStatus("orders", status -> assertThat(status.observedGeneration()).isEqualTo(2));
    assertThat(resource("orders").get().getStatus())
        .returns(Phase.PENDING, IngestionStatus::phase)
        .returns(progress(5), IngestionStatus::progress);
    assertThat(client.configMaps().withName("orders-job").get().getData().values())
        .singleElement()
        .asString()
        .contains("amount > 0");
    client.pods().delete();
    startPods("orders");
    awaitRunning("orders");
  }

  @Test
  void aSpecWithASecretFailsAndReachesNothing() {
    client
        .resource(
            ingestion(
                "orders",
                "timeZone: Mars",
                "hive: {metastoreUri: 'thrift://hms:9083', properties: {a.password: hunter2}}"))
        .create();

    awaitStatus("orders", status -> assertThat(status.phase()).isEqualTo(Phase.FAILED));
    assertThat(resource("orders").get().getStatus().toString())
        .contains("spec.timeZone", "a.password")
        .doesNotContain("hunter2");
    assertThat(objects()).isEmpty();

    changeSpec(ingestion("orders"));
    awaitStatus("orders", status -> assertThat(status.phase()).isEqualTo(Phase.PENDING));
  }

  @Test
  void whatIsDeletedOrEditedByHandComesBack() {
    run("orders");

    client.services().withName("orders-jobmanager").delete();
    deployment("orders-taskmanager")
        .edit(old -> old.edit().editSpec().withReplicas(7).endSpec().build());

    await().until(() -> client.services().withName("orders-jobmanager").get() != null);
    await().until(() -> deployment("orders-taskmanager").get().getSpec().getReplicas() == 1);
  }

  @Test
  void anObjectOfSomeoneElsesIsLeftAloneAndNamed() {
    var theirs = new ConfigMapBuilder().withNewMetadata().withName("orders-job").endMetadata();
    client.resource(theirs.addToData("theirs", "kept").build()).create();

    client.resource(ingestion("orders")).create();

    awaitStatus("orders", status -> assertThat(status.phase()).isEqualTo(Phase.DEGRADED));
    assertThat(resource("orders").get().getStatus().conditions().getFirst().getMessage())
        .contains("orders-job", "rename the ingestion");
    assertThat(client.configMaps().withName("orders-job").get().getData())
        .isEqualTo(Map.of("theirs", "kept"));
  }

  @Test
  void aJobManagerThatNeverAnswersHoldsUpNoOther() {
    flink.ignore(1);
    client.resource(ingestion("slow", "hive: {metastoreUri: 'thrift://other:9083'}")).create();
    startPods("slow");
    await().until(() -> flink.requests() == 1);

    run("9.dotted." + "long".repeat(50));

    assertThat(resource("slow").get().getStatus().phase()).isEqualTo(Phase.PENDING);
  }

  @Test
  void aBatchThatSucceededIsNotRunAgainWhenItsJobIsGoneAndTheOperatorIsUpgraded() {
    client.resource(batch("clean")).create();
    succeed(awaitJob(), 7);
    awaitStatus("clean", status -> assertThat(status.progress()).isEqualTo(progress(7)));
    IngestionStatus succeeded = resource("clean").get().getStatus();
    assertThat(succeeded.phase()).isEqualTo(Phase.SUCCEEDED);

    client.pods().delete();
    client.batch().v1().jobs().delete();
    upgradeOperator();
    changeSpec(batch("clean"));
    awaitQuiet();

    assertThat(kinds()).doesNotContain("Job");
    assertThat(resource("clean").get().getStatus()).isEqualTo(succeeded);

    changeSpec(batch("clean", "where: amount > 0"));
    succeed(awaitJob(), 3);
    awaitStatus("clean", status -> assertThat(status.progress()).isEqualTo(progress(3)));
  }

  @Test
  void anUpgradeLeavesARunAlone() {
    client.resource(batch("clean")).create();
    Job job = awaitJob();

    upgradeOperator();
    awaitQuiet();

    assertThat(awaitJob()).isEqualTo(job);
  }

  @Test
  void aChangedBatchWaitsForTheOldRunToStop() {
    client.resource(batch("clean")).create();
    Job old = awaitJob();
    client.resource(readyPod(old)).create();
    awaitRunning("clean");

    changeOnceThePodsAreGone(batch("clean", "where: amount > 0"));

    assertThat(awaitJob().getMetadata().getName()).isNotEqualTo(old.getMetadata().getName());
  }

  @Test
  void eachKindOfIngestionLeavesOnlyItsOwnObjects() {
    run("orders");

    changeOnceThePodsAreGone(batch("orders", "schedule: '@daily'"));
    await().untilAsserted(() -> assertThat(kinds()).containsExactly("ConfigMap", "CronJob"));

    changeSpec(batch("orders"));
    await().untilAsserted(() -> assertThat(kinds()).containsExactly("ConfigMap", "Job"));
    client.resource(readyPod(awaitJob())).create();
    awaitRunning("orders");

    changeOnceThePodsAreGone(ingestion("orders"));
    await().untilAsserted(() -> assertThat(kinds()).hasSize(5).doesNotContain("Job"));
  }

  @Test
  void theRunsOfAScheduleAreReportedAndLeftToKubernetes() {
    client.resource(batch("clean", "schedule: '@daily'")).create();
    awaitStatus("clean", status -> assertThat(status.phase()).isEqualTo(Phase.PENDING));
    Job job =
        client
            .resource(scheduledJob(client.batch().v1().cronjobs().withName("clean-batch").get(), 1))
            .create();

    succeed(job, 7);

    awaitStatus("clean", status -> assertThat(status.phase()).isEqualTo(Phase.SUCCEEDED));
    assertThat(kinds()).containsExactly("ConfigMap", "CronJob", "Job");
  }

  @Test
  void aSuspendedStreamHasNoObjectsAndResumesWithTheSamePods() {
    run("orders");
    String revision = revision();

    changeSpec(ingestion("orders", "suspend: true"));
    awaitStatus(
        "orders",
        status -> assertThat(status.conditions().getFirst().getMessage()).contains("stopping"));
    client.pods().delete();
    awaitReason("orders", "Suspended");
    assertThat(objects()).isEmpty();
    assertThat(resource("orders").get().getStatus().progress()).isEqualTo(progress(5));

    changeSpec(ingestion("orders"));
    startPods("orders");
    awaitRunning("orders");
    assertThat(revision()).isEqualTo(revision);
    assertThat(client.v1().events().list().getItems())
        .extracting(event -> event.getReason())
        .containsExactly("Starting", "Running", "Starting", "Suspended", "Starting", "Running");
  }

  @Test
  void suspendingAndResumingNeverRepeatsABatch() {
    client.resource(batch("clean")).create();
    Job first = awaitJob();
    awaitReason("clean", "Starting");

    changeSpec(batch("clean", "suspend: true"));
    awaitReason("clean", "Suspended");
    assertThat(objects()).isEmpty();
    changeSpec(batch("clean"));
    Job second = awaitJob();
    assertThat(second.getSpec()).as("the run's id and all else").isEqualTo(first.getSpec());

    succeed(second, 7);
    awaitReason("clean", "Succeeded");
    client.pods().delete();
    client.batch().v1().jobs().delete();
    changeSpec(batch("clean", "suspend: true"));
    awaitReason("clean", "Suspended");
    changeSpec(batch("clean"));
    awaitReason("clean", "Succeeded");
    assertThat(kinds()).doesNotContain("Job");
  }

  @Test
  void aSuspendedScheduleKeepsItsCronJob() {
    client.resource(batch("clean", "schedule: '@daily'", "suspend: true")).create();

    awaitReason("clean", "Suspended");
    assertThat(client.batch().v1().cronjobs().withName("clean-batch").get().getSpec().getSuspend())
        .isTrue();
  }

  @Test
  void theYoungerOfTwoForATableWaitsUntilTheOlderIsGone() {
    run("orders");
    client.resource(ingestion("second")).create();

    awaitReason("second", "TableInUse");
    assertThat(resource("second").get().getStatus().conditions().getFirst().getMessage())
        .contains("team/orders", "ods.orders");
    assertThat(deployment("second-jobmanager").get()).isNull();

    resource("orders").delete();
    await().until(() -> deployment("second-jobmanager").get() != null);
  }

  @Test
  void podsWaitForTheirSecretAndFollowTheValueThatTheyUse() {
    client
        .resource(
            ingestion(
                "orders",
                "hive: {metastoreUri: 'thrift://hms:9083', secretProperties: {a.password: {name: login, key: password}}}"))
        .create();
    awaitReason("orders", "SecretMissing");
    assertThat(objects()).isEmpty();

    client
        .resource(
            new SecretBuilder()
                .withNewMetadata()
                .withName("login")
                .endMetadata()
                .addToData("pasword", "eA==")
                .build())
        .create();
    awaitStatus(
        "orders",
        status ->
            assertThat(status.conditions().getFirst().getMessage())
                .contains("spec.hive.secretProperties[a.password]", "Did you mean 'pasword'?"));
    editSecret("password", "aHVudGVyMg==");
    awaitReason("orders", "Starting");
    String revision = revision();
    assertThat(objects().toString()).doesNotContain("hunter2", "aHVudGVyMg==");

    editSecret("unused", "eA==");
    restartOperator();
    awaitQuiet();
    assertThat(revision()).isEqualTo(revision);

    editSecret("password", "bmV3");
    await().until(() -> !revision().equals(revision));
  }

  @Test
  void aRenewedCertificateOrPasswordForKafkaReplacesThePods() {
    List<String> keys = List.of("ca.crt", "tls.crt", "tls.key", "password");
    client
        .resource(
            Fixtures.withKafka(
                "orders",
                "tls: {ca: {name: login, key: ca.crt}, certificate: {name: login, key: tls.crt}, key: {name: login, key: tls.key}}, sasl: {username: ann, password: {name: login, key: password}}"))
        .create();
    awaitStatus(
        "orders",
        status ->
            assertThat(status.conditions().getFirst().getMessage())
                .contains("spec.source.kafka.tls.ca: the Secret 'login'"));

    var login = new SecretBuilder().withNewMetadata().withName("login").endMetadata();
    keys.forEach(key -> login.addToData(key, "aHVudGVyMg=="));
    client.resource(login.build()).create();
    awaitReason("orders", "Starting");
    for (String role : List.of("orders-jobmanager", "orders-taskmanager")) {
      assertThat(
              deployment(role)
                  .get()
                  .getSpec()
                  .getTemplate()
                  .getSpec()
                  .getContainers()
                  .getFirst()
                  .getEnv())
          .filteredOn(variable -> variable.getName().startsWith("SECRET_"))
          .map(variable -> variable.getValueFrom().getSecretKeyRef().getKey())
          .containsExactlyInAnyOrderElementsOf(keys);
    }
    assertThat(objects().toString()).doesNotContain("hunter2", "aHVudGVyMg==");

    for (String key : keys) {
      String revision = revision();
      editSecret(key, "bmV3");
      await().until(() -> !revision().equals(revision));
    }
  }

  @Test
  void aChangedConfigMapReplacesThePods() {
    var site = new ConfigMapBuilder().withNewMetadata().withName("site").endMetadata();
    client.resource(site.addToData("hive-site.xml", "one").build()).create();
    client.resource(ingestion("orders", "hive: {configMapRef: {name: site}}")).create();
    awaitReason("orders", "Starting");
    String revision = revision();

    client.resource(site.addToData("hive-site.xml", "two").build()).update();

    await().until(() -> !revision().equals(revision));
  }

  @Test
  void anImageOrATokenThatIsNotAllowedReachesNoPod() {
    client
        .resource(
            new SecretBuilder()
                .withNewMetadata()
                .withName("admin")
                .endMetadata()
                .withType("kubernetes.io/service-account-token")
                .build())
        .create();
    client.resource(ingestion("orders", "runtime: {image: other}")).create();
    awaitReason("orders", "NotAllowed");

    changeSpec(
        ingestion("orders", "runtime: {volumes: [{mountPath: /mnt/a, secret: {name: admin}}]}"));
    awaitStatus(
        "orders",
        status -> assertThat(status.conditions().getFirst().getMessage()).contains("token"));

    assertThat(objects()).isEmpty();
  }

  @Test
  void aNamespaceThatIsNotWatchedIsLeftAlone() {
    restartOperator("WATCH_NAMESPACES", "team,third");
    HiveIngestion elsewhere = ingestion("orders");
    elsewhere.getMetadata().setNamespace("other");
    client.resource(elsewhere).create();

    awaitQuiet();

    assertThat(client.resource(elsewhere).get().getStatus()).isNull();
  }

  @Test
  void theProbesAnswerAndTheMetricsGiveEachPhase() throws IOException {
    run("orders");
    HttpServer endpoints =
        Endpoints.start(
            new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
            operator.getRuntimeInfo(),
            namespaces(),
            registry);
    try {
      assertThat(read(endpoints, "/readyz") + read(endpoints, "/healthz")).isEmpty();
      await()
          .untilAsserted(() ->
              assertThat(read(endpoints, "/metrics"))
                  .contains(
                      "hive_ingestion_phase{ingestion=\"orders\",namespace=\"team\",phase=\"Running\"",
                      "hive_ingestion_operator_leader 1"));
    } finally {
      endpoints.stop(0);
    }
  }

  /** Throws unless the answer is a success. */
  private static String read(HttpServer server, String path) throws IOException {
    URI uri =
        URI.create("http://" + FakeJobManager.ADDRESS + ":" + server.getAddress().getPort() + path);
    try (InputStream body = uri.toURL().openStream()) {
      return new String(body.readAllBytes(), UTF_8);
    }
  }

  private void editSecret(String key, String value) {
    client.secrets().withName("login").edit(old -> old.edit().addToData(key, value).build());
  }

  private String revision() {
    return deployment("orders-taskmanager")
        .get()
        .getSpec()
        .getTemplate()
        .getMetadata()
        .getLabels()
        .get(Labels.REVISION);
  }

  private void awaitReason(String name, String reason) {
    awaitStatus(
        name, status -> assertThat(status.conditions().getFirst().getReason()).isEqualTo(reason));
  }

  private void changeOnceThePodsAreGone(HiveIngestion changed) {
    changeSpec(changed);
    awaitStatus(
        changed.getMetadata().getName(),
        status -> assertThat(status.conditions().getFirst().getMessage()).contains("stopping"));
    assertThat(kinds()).containsExactly("ConfigMap");
    client.pods().delete();
  }

  private Job awaitJob() {
    return await()
        .until(() -> client.batch().v1().jobs().list().getItems(), jobs -> jobs.size() == 1)
        .getFirst();
  }

  private void succeed(Job job, long rows) {
    Pod pod = readyPod(job);
    exit(pod, 0, progress(rows).toJson());
    client.resource(pod).create();
    client.resource(end(job, "Complete")).unlock().update();
  }

  /** The operator has one thread, so it has seen all that came before this resource. */
  private void awaitQuiet() {
    client.resource(ingestion("marker", "timeZone: Mars")).create();
    awaitStatus("marker", status -> assertThat(status.phase()).isEqualTo(Phase.FAILED));
  }

  private List<String> kinds() {
    return objects().stream().map(HasMetadata::getKind).toList();
  }

  private void upgradeOperator() {
    restartOperator("JOB_IMAGE", "job:2");
  }

  private void restartOperator(String... variables) {
    operator.stop();
    settings = Fixtures.settings(variables);
    startOperator();
  }

  private void startOperator() {
    registry = new PrometheusRegistry();
    OperatorMetrics metrics = new OperatorMetrics(registry);
    operator =
        new Operator(sdk ->
            sdk.withKubernetesClient(operatorsClient)
                .withMetrics(metrics)
                .withCloseClientOnStop(false)
                .withConcurrentReconciliationThreads(1)
                // The mock server has no server-side apply.
                .withUseSSAToPatchPrimaryResource(false));
    var jobManagers = new JobManagerClient(flink.port(), Duration.ofMinutes(5));
    new IngestionReconciler(settings, jobManagers, Duration.ofMillis(50), metrics)
        .registerWith(operator, namespaces());
    operator.start();
  }

  private ServedNamespaces namespaces() {
    return ServedNamespaces.among(settings.watchNamespaces(), operatorsClient);
  }

  private void run(String name) {
    client.resource(ingestion(name)).create();
    startPods(name);
    awaitRunning(name);
  }

  private void startPods(String name) {
    awaitStatus(name, status -> assertThat(status.phase()).isEqualTo(Phase.PENDING));
    HiveIngestion owner = resource(name).get();
    for (Deployment deployment : client.apps().deployments().list().getItems()) {
      if (deployment.hasOwnerReferenceFor(owner)) {
        client.resource(readyPod(deployment, FakeJobManager.ADDRESS)).create();
      }
    }
  }

  private void changeSpec(HiveIngestion changed) {
    resource(changed.getMetadata().getName())
        .unlock()
        .edit(old -> {
          old.setSpec(changed.getSpec());
          return old;
        });
  }

  private void awaitRunning(String name) {
    awaitStatus(name, status -> assertThat(status.phase()).isEqualTo(Phase.RUNNING));
  }

  private void awaitStatus(String name, Consumer<IngestionStatus> check) {
    await()
        .untilAsserted(
            () -> assertThat(resource(name).get().getStatus()).isNotNull().satisfies(check));
  }

  private List<HasMetadata> objects() {
    return Stream.of(
            client.configMaps().list(),
            client.batch().v1().cronjobs().list(),
            client.batch().v1().jobs().list(),
            client.services().list(),
            client.apps().deployments().list(),
            client.network().v1().networkPolicies().list())
        .<HasMetadata>flatMap(list -> list.getItems().stream())
        .toList();
  }

  private String nextMethod() {
    try {
      return server.takeRequest().getMethod();
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  private Resource<HiveIngestion> resource(String name) {
    return client.resources(HiveIngestion.class).withName(name);
  }

  private Resource<Deployment> deployment(String name) {
    return client.apps().deployments().withName(name);
  }

  private static ConditionFactory await() {
    return Awaitility.await().pollInterval(Duration.ofMillis(25)).atMost(Duration.ofSeconds(30));
  }
}
