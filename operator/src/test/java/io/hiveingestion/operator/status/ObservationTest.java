package io.hiveingestion.operator.status;

import static io.hiveingestion.operator.Fixtures.SETTINGS;
import static io.hiveingestion.operator.Fixtures.STARTED;
import static io.hiveingestion.operator.Fixtures.container;
import static io.hiveingestion.operator.Fixtures.exited;
import static io.hiveingestion.operator.Fixtures.ingestion;
import static io.hiveingestion.operator.Fixtures.notReady;
import static io.hiveingestion.operator.Fixtures.progress;
import static io.hiveingestion.operator.Fixtures.readyPod;
import static io.hiveingestion.operator.Fixtures.running;
import static io.hiveingestion.operator.Fixtures.waiting;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodStatusBuilder;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.apps.DeploymentStatusBuilder;
import io.hiveingestion.crds.HiveIngestion;
import io.hiveingestion.crds.status.Counts;
import io.hiveingestion.crds.status.Failure;
import io.hiveingestion.crds.status.Failure.Reason;
import io.hiveingestion.crds.status.IngestionStatus.Phase;
import io.hiveingestion.crds.status.Progress;
import io.hiveingestion.crds.status.Warning;
import io.hiveingestion.operator.desired.DesiredResources;
import io.hiveingestion.operator.flink.JobReport;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each test starts from a healthy job, and breaks something. */
class ObservationTest {
  private HiveIngestion orders = ingestion("orders");
  private final List<Deployment> deployments =
      DesiredResources.of(orders, SETTINGS, "").ofKind(Deployment.class).toList();
  private final Pod jobManager = readyPod(deployments.getFirst(), "127.0.0.1");
  private final Pod taskManager = readyPod(deployments.get(1), "127.0.0.1");
  private JobReport report = new JobReport.Running(progress(5));
  private Instant now = STARTED.plusSeconds(10);

  @Test
  void aJobThatCommitsIsRunningWhateverHappenedBefore() {
    container(taskManager).setLastState(exited("OOMKilled", null));
    assertVerdict(Phase.RUNNING, "Running", "committing");
    assertThat(verdict().orElseThrow().progress()).isEqualTo(progress(5));
  }

  @Test
  void podsThatAreUpAreNotEnough() {
    report = new JobReport.Starting();
    assertVerdict(Phase.PENDING, "Starting", "The job");
  }

  @Test
  void aJobWhoseTaskManagerIsGoingIsNotRunning() {
    taskManager.getMetadata().setDeletionTimestamp(now.toString());
    assertVerdict(Phase.PENDING, "Starting", "The pods");
  }

  @Test
  void aPodThatNeverStopsIsNamed() {
    taskManager.getMetadata().setDeletionTimestamp(now.toString());

    assertThat(Observation.whileStopping(List.of(), now)).isEmpty();
    assertThat(Observation.whileStopping(List.of(taskManager), now).orElseThrow().phase())
        .isEqualTo(Phase.PENDING);
    assertThat(
            Observation.whileStopping(List.of(taskManager), now.plusSeconds(301))
                .orElseThrow()
                .message())
        .contains("kubectl delete pod orders-taskmanager-0 --force");
  }

  @Test
  void podsOfAnEarlierSpecCountNeitherForNorAgainstTheNewOne() {
    orders = ingestion("orders", "where: amount > 0");
    assertVerdict(Phase.PENDING, "Starting", "The pods");
    notReady(jobManager, exited("Error", new Failure(Reason.INVALID_SPEC, "Old.").toLine()));
    assertVerdict(Phase.PENDING, "Starting", "The pods");
  }

  @ParameterizedTest
  @CsvSource({
    "INVALID_SPEC, FAILED, InvalidSpec",
    "METASTORE_UNAVAILABLE, DEGRADED, MetastoreUnavailable"
  })
  void aFailedFirstCheckShowsThroughTheWholeCrashLoop(Reason cause, Phase phase, String reason) {
    var exit = exited("Error", new Failure(cause, "The cause.").toLine());
    notReady(taskManager, exited("Error", null));

    notReady(jobManager, exit);
    assertVerdict(phase, reason, "The cause.");
    container(jobManager).setLastState(exit);
    notReady(jobManager, waiting("CrashLoopBackOff"));
    assertVerdict(phase, reason, "The cause.");
    notReady(jobManager, running());
    assertVerdict(phase, reason, "The cause.");
    jobManager.getStatus().getConditions().getFirst().setStatus("True");
    taskManager.getStatus().setPhase("Failed");
    report = new JobReport.Starting();
    assertVerdict(phase, reason, "The cause.");
  }

  @ParameterizedTest
  @CsvSource({
    "ContainerCreating, PENDING, Starting, The pods",
    "ImagePullBackOff, DEGRADED, ImageUnavailable, job:1",
    "CreateContainerConfigError, DEGRADED, ContainerRefused, the kubelet"
  })
  void aWaitingContainerSaysWhy(String kubelet, Phase phase, String reason, String words) {
    notReady(taskManager, waiting(kubelet));
    assertVerdict(phase, reason, words);
  }

  @Test
  void aCrashWithoutAMessagePointsToTheLog() {
    notReady(taskManager, exited("Error", null));
    assertVerdict(Phase.DEGRADED, "Crashed", "kubectl logs --previous orders-taskmanager-0");
  }

  @Test
  void aPodWithoutANodeGivesTheSchedulersReason() {
    taskManager.setStatus(
        new PodStatusBuilder()
            .withPhase("Pending")
            .addNewCondition()
            .withType("PodScheduled")
            .withStatus("False")
            .withReason("Unschedulable")
            .withMessage("1 Insufficient memory.")
            .endCondition()
            .build());
    assertVerdict(Phase.DEGRADED, "Unschedulable", "Insufficient memory");
  }

  @Test
  void aPodThatCannotBeCreatedGivesTheApiServersReason() {
    taskManager.getStatus().setPhase("Failed");
    deployments
        .get(1)
        .setStatus(
            new DeploymentStatusBuilder()
                .addNewCondition()
                .withType("ReplicaFailure")
                .withMessage("exceeded quota")
                .endCondition()
                .build());
    assertVerdict(Phase.DEGRADED, "ObjectRefused", "exceeded quota");
  }

  @Test
  void aRecentOutOfMemoryKillExplainsOnlyAFailureThatHasNoName() {
    container(taskManager).setLastState(exited("OOMKilled", null));
    report = new JobReport.Retrying(new Failure(Reason.KAFKA_UNAVAILABLE, "No Kafka."));
    assertVerdict(Phase.DEGRADED, "KafkaUnavailable", "No Kafka.");
    report = new JobReport.Retrying(new Failure(Reason.JOB_ERROR, "TaskManager is gone."));
    assertVerdict(Phase.DEGRADED, "OutOfMemory", "orders-taskmanager-0");
    now = now.plusSeconds(3600);
    assertVerdict(Phase.DEGRADED, "JobError", "TaskManager is gone.");
  }

  @Test
  void aJobThatFlinkGaveUpHasFailed() {
    report = new JobReport.Ended(new Failure(Reason.TAKEN_OVER, "Another job writes the table."));
    assertVerdict(Phase.FAILED, "TakenOver", "Another job writes the table.");
  }

  @Test
  void aSilentJobManagerIsTroubleOnceItHasHadTimeToStart() {
    report = new JobReport.Silent();
    assertVerdict(Phase.PENDING, "Starting", "The job");
    now = now.plusSeconds(3600);
    assertVerdict(Phase.DEGRADED, "JobManagerUnreachable", "orders-jobmanager-0");
  }

  @Test
  void aCurrentStatusStaysUntilTheJobManagerHasBeenAsked() {
    orders.setStatus(new StatusUpdate(orders, now).after(verdict().orElseThrow()));
    report = null;
    assertThat(verdict()).isEmpty();
    orders.getMetadata().setGeneration(2L);
    assertVerdict(Phase.PENDING, "Starting", "The job");
  }

  @Test
  void aFullHeapIsOutOfMemoryToo() {
    notReady(jobManager, exited("Error", null));
    container(jobManager).getState().getTerminated().setExitCode(3);
    assertVerdict(Phase.DEGRADED, "OutOfMemory", "spec.runtime.jobManagerMemory");
  }

  @Test
  void aCommitThatHangsIsNotReady() {
    report = new JobReport.Stalled();
    assertVerdict(Phase.DEGRADED, "CommitStalled", "storage");
  }

  @Test
  void aStartThatNeverEndsDoesNotStayPending() {
    report = new JobReport.Starting();
    notReady(taskManager, waiting("ContainerCreating"));
    now = now.plusSeconds(301);
    assertVerdict(Phase.DEGRADED, "StartOverdue", "kubectl describe pod orders-taskmanager-0");
  }

  @ParameterizedTest
  @CsvSource({
    "TOO_MANY_DEAD_LETTERS, DEGRADED, TooManyDeadLetters, FewDeadLetters",
    "RECORDS_LOST, RUNNING, RecordsLost, NoRecordsLost",
    "FINISH_FAILING, RUNNING, FinishFailing, PartitionsFinishing"
  })
  void eachWarningIsTheReasonAndFailsOneCondition(
      Warning.Kind kind, Phase phase, String reason, String condition) {
    report =
        new JobReport.Running(
            new Progress(
                0, null, null, Counts.NONE, null, List.of(new Warning(kind, "Act.")), null, null));
    assertVerdict(phase, reason, "Act.");
    assertThat(verdict().orElseThrow().ready()).isEqualTo(phase == Phase.RUNNING);
    assertThat(verdict().orElseThrow().concerns())
        .hasSize(3)
        .filteredOn(concern -> !concern.well())
        .extracting(Concern::type)
        .containsExactly(condition);
  }

  @Test
  void aJobWithoutItsStandbyRunsAndSaysSo() {
    orders = ingestion("orders", "runtime: {highAvailability: true}");
    DesiredResources desired = DesiredResources.of(orders, SETTINGS, "");
    List<Pod> pods =
        desired.ofKind(Deployment.class).map(each -> readyPod(each, "127.0.0.1")).toList();

    assertThat(
            new Observation(desired, List.of(), pods, pod -> Optional.of(report), now)
                .verdict(orders)
                .orElseThrow())
        .returns(true, Verdict::ready)
        .returns("NoStandby", Verdict::reason);
  }

  private void assertVerdict(Phase phase, String reason, String words) {
    Verdict verdict = verdict().orElseThrow();
    assertThat(verdict).returns(phase, Verdict::phase).returns(reason, Verdict::reason);
    assertThat(verdict.message()).contains(words);
  }

  private Optional<Verdict> verdict() {
    return new Observation(
            DesiredResources.of(orders, SETTINGS, ""),
            deployments,
            List.of(taskManager, jobManager),
            pod -> Optional.ofNullable(report),
            now)
        .verdict(orders);
  }
}
