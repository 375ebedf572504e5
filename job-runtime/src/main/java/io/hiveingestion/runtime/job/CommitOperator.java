package io.hiveingestion.runtime.job;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.hiveingestion.crds.JobPods;
import io.hiveingestion.crds.spec.IngestionSpec;
import io.hiveingestion.crds.status.Progress;
import io.hiveingestion.runtime.commit.stream.Report;
import io.hiveingestion.runtime.commit.stream.StreamCommitter;
import io.hiveingestion.runtime.hive.Metastore;
import io.hiveingestion.runtime.source.KafkaCluster;
import io.hiveingestion.runtime.source.KafkaSettings;
import java.io.IOException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.IOUtils;
import org.apache.flink.util.InstantiationUtil;

/**
 * The job's one committer. It commits at each barrier, so a completed checkpoint means committed
 * rows.
 */
final class CommitOperator extends AbstractStreamOperator<Void>
    implements OneInputStreamOperator<byte[], Void> {
  /** However long the commit interval, an outage or a takeover is noticed this soon. */
  private static final long CHECK_MILLIS = 5_000;

  private final Launch launch;
  private transient KafkaCluster kafka;
  private transient Metastore metastore;
  private transient ExecutorService background;
  private transient boolean ended;
  private transient StreamCommitter committer;
  private transient List<Report> reports;
  private transient Latest<String> accumulator;
  private transient volatile Progress progress;

  CommitOperator(Launch launch) {
    this.launch = launch;
  }

  @Override
  public void open() {
    reports = new ArrayList<>();
    IngestionSpec spec = launch.plan().spec();
    metastore = launch.warehouse().metastore();
    kafka = new KafkaCluster(KafkaSettings.of(spec));

    background =
        Executors.newSingleThreadExecutor(
            new ThreadFactoryBuilder().setNameFormat("finisher").setDaemon(true).build());
    committer =
        launch.streamCommitter(
            getRuntimeContext().getTaskInfo().getAttemptNumber(),
            kafka,
            metastore,
            background,
            Clock.systemUTC());
    progress = committer.progress();
    accumulator = new Latest<>(progress.toJson(), (older, newer) -> newer);
    JobMetrics.register(getMetricGroup(), () -> progress);
    getRuntimeContext().addAccumulator(JobPods.PROGRESS_ACCUMULATOR, accumulator);
    var _ =
        getProcessingTimeService()
            .scheduleWithFixedDelay(time -> check(), CHECK_MILLIS, CHECK_MILLIS);
  }

  @Override
  public void processElement(StreamRecord<byte[]> element)
      throws IOException, ClassNotFoundException {
    reports.add(InstantiationUtil.deserializeObject(element.getValue(), getUserCodeClassloader()));
  }

  @Override
  public void prepareSnapshotPreBarrier(long checkpoint) {
    if (!ended) {
      committer.commit(reports);
      reports.clear();
      show();
    }
  }

  @Override
  public void finish() {
    committer.conclude(reports, launch.begunAt());
    reports.clear();
    ended = true;
    show();
  }

  @Override
  public void close() throws Exception {
    if (background != null) {
      background.shutdownNow();
    }
    IOUtils.closeAll(kafka, metastore, super::close);
  }

  private void show() {
    progress = committer.progress();
    accumulator.add(progress.toJson());
  }

  private void check() {
    committer.check();
    launch.requireSameTable(metastore);
    show();
  }
}
