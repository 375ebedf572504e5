package io.hiveingestion.operator;

import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hiveingestion.crds.JobPods;
import io.hiveingestion.operator.apply.LeanClient;
import io.hiveingestion.operator.desired.Labels;
import io.hiveingestion.operator.desired.OperatorSettings;
import io.hiveingestion.operator.flink.JobManagerClient;
import io.javaoperatorsdk.operator.Operator;
import io.javaoperatorsdk.operator.api.config.LeaderElectionConfigurationBuilder;
import io.prometheus.metrics.instrumentation.jvm.JvmMemoryMetrics;
import io.prometheus.metrics.instrumentation.jvm.ProcessMetrics;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import org.slf4j.LoggerFactory;

public final class Main {
  private static final Duration POLL_INTERVAL = Duration.ofSeconds(2);
  private static final Duration ANSWER_TIMEOUT = Duration.ofSeconds(15);
  private static final int PORT = 8080;

  private Main() {}

  public static void main(String[] args) throws InterruptedException {
    try {
      start(OperatorSettings.from(System.getenv()));
    } catch (IOException | RuntimeException e) {
      LoggerFactory.getLogger(Main.class).error("The operator cannot start.", e);
      System.exit(1);
    }
    Thread.currentThread().join();
  }

  private static void start(OperatorSettings settings) throws IOException {
    PrometheusRegistry registry = new PrometheusRegistry();
    JvmMemoryMetrics.builder().register(registry);
    ProcessMetrics.builder().register(registry);
    OperatorMetrics metrics = new OperatorMetrics(registry);
    KubernetesClient client = LeanClient.of(Config.autoConfigure(null));
    ServedNamespaces namespaces = ServedNamespaces.among(settings.watchNamespaces(), client);
    Operator operator =
        new Operator(sdk -> {
          sdk.withKubernetesClient(client)
              .withMetrics(metrics)
              // A reconciliation waits for the API server only, so a few threads serve many.
              .withConcurrentReconciliationThreads(8);
          if (settings.leaderElection()) {
            sdk.withLeaderElectionConfiguration(
                LeaderElectionConfigurationBuilder.aLeaderElectionConfiguration(Labels.OPERATOR)
                    .withLeaseNamespace(settings.namespace())
                    .build());
          }
        });
    new IngestionReconciler(
            settings,
            new JobManagerClient(JobPods.REST_PORT, ANSWER_TIMEOUT),
            POLL_INTERVAL,
            metrics)
        .registerWith(operator, namespaces);
    Endpoints.start(new InetSocketAddress(PORT), operator.getRuntimeInfo(), namespaces, registry);
    operator.installShutdownHook();
    operator.start();
  }
}
