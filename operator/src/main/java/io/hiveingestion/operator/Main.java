package io.hiveingestion.operator;

import io.hiveingestion.crds.JobPods;
import io.hiveingestion.operator.desired.OperatorSettings;
import io.hiveingestion.operator.flink.JobManagerClient;
import io.javaoperatorsdk.operator.Operator;
import java.time.Duration;
import org.slf4j.LoggerFactory;

public final class Main {
  private static final Duration POLL_INTERVAL = Duration.ofSeconds(2);
  private static final Duration ANSWER_TIMEOUT = Duration.ofSeconds(15);

  private Main() {}

  public static void main(String[] args) throws InterruptedException {
    try {
      OperatorSettings settings = OperatorSettings.from(System.getenv());
      JobManagerClient jobManagers = new JobManagerClient(JobPods.REST_PORT, ANSWER_TIMEOUT);
      // A reconciliation waits for the API server only, so a few threads serve many resources.
      Operator operator = new Operator(sdk -> sdk.withConcurrentReconciliationThreads(8));
      operator.register(new IngestionReconciler(settings, jobManagers, POLL_INTERVAL));
      operator.installShutdownHook();
      operator.start();
    } catch (RuntimeException e) {
      LoggerFactory.getLogger(Main.class).error("The operator cannot start.", e);
      System.exit(1);
    }
    Thread.currentThread().join();
  }
}
