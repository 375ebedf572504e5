package io.hiveingestion.operator.status;

import static io.hiveingestion.operator.Fixtures.SETTINGS;
import static io.hiveingestion.operator.Fixtures.STARTED;
import static io.hiveingestion.operator.Fixtures.batch;
import static io.hiveingestion.operator.Fixtures.end;
import static io.hiveingestion.operator.Fixtures.exit;
import static io.hiveingestion.operator.Fixtures.notReady;
import static io.hiveingestion.operator.Fixtures.progress;
import static io.hiveingestion.operator.Fixtures.readyPod;
import static io.hiveingestion.operator.Fixtures.scheduledJob;
import static io.hiveingestion.operator.Fixtures.waiting;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Condition;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.batch.v1.CronJob;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.hiveingestion.crds.HiveIngestion;
import io.hiveingestion.crds.status.Failure;
import io.hiveingestion.crds.status.Failure.Reason;
import io.hiveingestion.crds.status.IngestionStatus.Phase;
import io.hiveingestion.operator.desired.DesiredResources;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Each assertion writes the status, as the operator does, and the next one starts from it. */
class BatchObservationTest {
  private static final String OUTAGE = new Failure(Reason.STORAGE_UNAVAILABLE, "No HDFS.").toLine();

  private HiveIngestion clean = batch("clean");
  private final List<Job> jobs = new ArrayList<>();
  private final List<Pod> pods = new ArrayList<>();
  private Instant now = STARTED;

  @Test
  void aRunIsReadyOnceItHasSucceededAndKeepsItsCounts() {
    assertStatus(Phase.PENDING, "False Starting", "starting");
    Job job = singleJob();
    Pod pod = start(job);
    assertStatus(Phase.RUNNING, "False Running", job.getMetadata().getName());
    exit(pod, 0, progress(7).toJson());
    assertStatus(Phase.RUNNING, "False Running", "running");
    end(job, "Complete");
    assertStatus(Phase.SUCCEEDED, "True Succeeded", "Rows: 7.");

    pods.clear();
    assertStatus(Phase.SUCCEEDED, "True Succeeded", "Rows: 7.");
    jobs.clear();
    assertStatus(Phase.SUCCEEDED, "True Succeeded", "Rows: 7.");
    assertThat(clean.getStatus().progress()).isEqualTo(progress(7));
  }

  @Test
  void countsThatAreSeenAfterTheJobsEndAreAdded() {
    Job job = end(singleJob(), "Complete");
    assertStatus(Phase.SUCCEEDED, "True Succeeded", "No pod");
    exit(start(job), 0, progress(7).toJson());
    assertStatus(Phase.SUCCEEDED, "True Succeeded", "Rows: 7.");
  }

  @Test
  void aRunHasFailedForGoodOnlyWhenItsJobHas() {
    Job job = singleJob();
    exit(start(job), 1, OUTAGE);
    start(job);
    assertStatus(Phase.DEGRADED, "False StorageUnavailable", "No HDFS.");
    assertThat(RunResult.isFinal(clean)).isFalse();

    end(job, "Failed");
    assertStatus(Phase.FAILED, "False StorageUnavailable", "No HDFS.");
    assertThat(RunResult.isFinal(clean)).isTrue();

    clean.getMetadata().setGeneration(2L);
    clean.setSpec(batch("clean", "where: amount > 0").getSpec());
    assertStatus(Phase.PENDING, "False Starting", "starting");
    assertThat(RunResult.isFinal(clean)).isFalse();
  }

  @Test
  void aRunThatCannotStartSaysWhy() {
    Job job = singleJob();
    assertStatus(Phase.PENDING, "False Starting", "starting");
    now = now.plusSeconds(3600);
    assertStatus(Phase.DEGRADED, "False ObjectRefused", "kubectl describe job clean-batch-");
    notReady(start(job), waiting("ImagePullBackOff"));
    assertStatus(Phase.DEGRADED, "False ImageUnavailable", "job:1");
  }

  @Test
  void aScheduleIsReadyUnlessItsLastRunFailed() {
    clean = batch("clean", "schedule: '@daily'");
    assertStatus(Phase.PENDING, "True Scheduled", "has not run yet");
    Job first = scheduled(1);
    Pod pod = start(first);
    assertStatus(Phase.RUNNING, "True Running", "clean-batch-1");
    exit(pod, 1, OUTAGE);
    end(first, "Failed");
    assertStatus(Phase.FAILED, "False StorageUnavailable", "clean-batch-1");

    Job second = scheduled(2);
    pod = start(second);
    assertStatus(Phase.RUNNING, "False Running", "clean-batch-2");
    assertThat(clean.getStatus().conditions().get(1).getMessage()).contains("No HDFS.");
    exit(pod, 0, progress(7).toJson());
    end(second, "Complete");
    assertStatus(Phase.SUCCEEDED, "True Succeeded", "clean-batch-2");

    jobs.remove(second);
    assertStatus(Phase.SUCCEEDED, "True Succeeded", "clean-batch-2");
    assertThat(RunResult.isFinal(clean)).isFalse();
  }

  @Test
  void aRunOfAnEarlierSpecIsRecordedButNotHeldAgainstTheNewOne() {
    clean = batch("clean", "schedule: '@daily'");
    Job job = scheduled(1);
    Pod pod = start(job);
    clean.getMetadata().setGeneration(2L);
    assertStatus(Phase.RUNNING, "True Running", "clean-batch-1");

    exit(pod, 1, OUTAGE);
    end(job, "Failed");

    assertStatus(Phase.PENDING, "True Scheduled", "has not run yet");
    assertThat(clean.getStatus().conditions().get(1))
        .returns("False", Condition::getStatus)
        .returns(1L, Condition::getObservedGeneration);
  }

  private Job singleJob() {
    Job job = desired().ofKind(Job.class).findAny().orElseThrow();
    job.getMetadata().setUid("job");
    job.getMetadata().setCreationTimestamp(STARTED.toString());
    jobs.add(job);
    return job;
  }

  private Job scheduled(int minute) {
    Job job = scheduledJob(desired().ofKind(CronJob.class).findAny().orElseThrow(), minute);
    jobs.add(job);
    return job;
  }

  private Pod start(Job job) {
    Pod pod = readyPod(job);
    pods.add(pod);
    return pod;
  }

  private DesiredResources desired() {
    return DesiredResources.of(clean, SETTINGS, "");
  }

  private void assertStatus(Phase phase, String readyAndReason, String words) {
    clean.setStatus(
        new StatusUpdate(clean, now)
            .after(new BatchObservation(desired(), jobs, pods, now).verdict(clean)));
    Condition ready = clean.getStatus().conditions().getFirst();
    assertThat(clean.getStatus().phase()).isEqualTo(phase);
    assertThat(ready.getStatus() + " " + ready.getReason()).isEqualTo(readyAndReason);
    assertThat(ready.getMessage()).contains(words);
  }
}
