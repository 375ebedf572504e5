package io.hiveingestion.operator.desired;

import static io.hiveingestion.operator.Fixtures.SETTINGS;
import static io.hiveingestion.operator.Fixtures.batch;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.batch.v1.CronJob;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.hiveingestion.crds.HiveIngestion;
import io.hiveingestion.crds.JobPods;
import io.hiveingestion.crds.check.Problems;
import io.hiveingestion.operator.Fixtures;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JobsTest {
  private static final String DAILY = "schedule: '@daily'";

  @Test
  void theRunIdChangesWithTheSpecAndTheResourceButNotWithTheImage() {
    HiveIngestion changed = batch("clean");
    changed.getMetadata().setGeneration(2L);
    HiveIngestion madeAgain = batch("clean");
    madeAgain.getMetadata().setUid("second");
    String id = runId(batch("clean"), SETTINGS);

    assertThat(runId(batch("clean"), Fixtures.settings("JOB_IMAGE", "job:2"))).isEqualTo(id);
    assertThat(List.of(id, runId(changed, SETTINGS), runId(madeAgain, SETTINGS)))
        .doesNotHaveDuplicates();
  }

  @Test
  void aPermanentFailureIsNotTriedAgain() {
    assertThat(job(batch("clean"), SETTINGS).getSpec().getPodFailurePolicy().getRules())
        .filteredOn(rule -> rule.getAction().equals("FailJob"))
        .flatExtracting(rule -> rule.getOnExitCodes().getValues())
        .containsExactly(JobPods.PERMANENT_FAILURE_EXIT);
  }

  @ParameterizedTest
  @CsvSource({"parallelism: 1, 1280Mi", "parallelism: 6, 3200Mi", "memory: 4Gi, 4Gi"})
  void thePodFollowsTheParallelismAndTheMemory(String runtime, String memory) {
    Job job = job(batch("clean", "runtime: {" + runtime + "}"), SETTINGS);

    assertThat(container(job).getResources().getLimits())
        .containsEntry("memory", new Quantity(memory));
  }

  @Test
  void aScheduleHasAShortNameAndNoOverlap() {
    CronJob cronJob = cronJob(batch("x".repeat(253), DAILY));

    assertThat(cronJob.getMetadata().getName()).hasSizeLessThanOrEqualTo(52);
    assertThat(cronJob.getSpec().getConcurrencyPolicy()).isEqualTo("Forbid");
    assertThat(cronJob.getSpec().getTimeZone()).isEqualTo("UTC");
  }

  @ParameterizedTest
  @CsvSource({
    "Asia/Kolkata, Asia/Kolkata",
    "+08:00, Etc/GMT-8",
    "GMT-5, Etc/GMT+5",
    "Etc/GMT+5, Etc/GMT+5",
    "Z, UTC"
  })
  void aZoneIsGivenByItsName(String zone, String name) {
    HiveIngestion ingestion = batch("clean", DAILY, "timeZone: '" + zone + "'");

    assertThat(zoneProblems(ingestion).all()).isEmpty();
    assertThat(cronJob(ingestion).getSpec().getTimeZone()).isEqualTo(name);
  }

  @ParameterizedTest
  @ValueSource(strings = {"timeZone: '+05:30'", "timeZone: 'UTC-13'"})
  void anOffsetWithoutANameIsRefusedOnlyWithASchedule(String zone) {
    assertThat(zoneProblems(batch("clean", DAILY, zone)).all()).hasSize(1);
    assertThat(zoneProblems(batch("clean", zone)).all()).isEmpty();
  }

  private static Problems zoneProblems(HiveIngestion ingestion) {
    Problems problems = new Problems();
    CronZone.check(ingestion.getSpec(), problems);
    return problems;
  }

  private static String runId(HiveIngestion ingestion, OperatorSettings settings) {
    return container(job(ingestion, settings)).getArgs().get(2);
  }

  private static Container container(Job job) {
    return job.getSpec().getTemplate().getSpec().getContainers().getFirst();
  }

  private static Job job(HiveIngestion ingestion, OperatorSettings settings) {
    return DesiredResources.of(ingestion, settings, "").ofKind(Job.class).findAny().orElseThrow();
  }

  private static CronJob cronJob(HiveIngestion ingestion) {
    return DesiredResources.of(ingestion, SETTINGS, "")
        .ofKind(CronJob.class)
        .findAny()
        .orElseThrow();
  }
}
