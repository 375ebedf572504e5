package io.hiveingestion.e2e;

import static io.hiveingestion.e2e.Cluster.await;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.ResourceLock;

/** Runs the shipped queries on what the operator and a job really serve. */
@OnCluster
@ResourceLock(Cluster.OPERATOR_POD)
class MonitoringTest {
  private static final Pattern SELECTOR =
      Pattern.compile("(hive_ingestion|flink)_\\w+(\\{[^}]*})?");

  @Test
  void everyQueryOfTheDashboardTheAlertsAndKedaFindsItsSeries(Cluster cluster, @TempDir Path folder)
      throws IOException {
    List<Ingestion> ingestions =
        List.of(
            new Ingestion(cluster, "watched")
                .send(0, 10)
                .apply(
                    "source: {eventTime: {column: ts}, columns: [{name: ts, type: TIMESTAMP(3)}]}"),
            new Ingestion(cluster, "failed").apply("runtime: {image: not-allowed}"),
            new Ingestion(cluster, "degraded").apply("hive: {configMapRef: {name: absent}}"));
    Ingestion watched = ingestions.getFirst();
    watched.awaitCaughtUp(10);
    String namespace = cluster.namespace().namespace();
    List<String> panels = queries("deploy/chart/files/dashboard.json", "expr");
    List<String> alerts = queries("deploy/chart/files/alerts.yaml", "expr");
    String keda = queries("deploy/keda/scaled-object.yaml", "query").getFirst();

    try (Prometheus prometheus =
        new Prometheus(
            folder,
            Cluster.OPERATOR.run("get", "pods", "--output=jsonpath={.items[0].status.podIP}:8080"),
            namespace,
            Stream.of(watched.ofPods(".status.podIP").split(" ", -1))
                .map(ip -> ip + ":9249")
                .toList())) {
      for (String panel : panels) {
        awaitSeries(
            prometheus,
            panel
                .replace("$namespace", namespace)
                .replace("$ingestion", ".*")
                .replace("$__rate_interval", "1m"));
      }
      awaitSeries(
          prometheus, keda.replace("default", namespace).replace("orders", "watched") + " == 0");
      awaitSeries(
          prometheus,
          "flink_taskmanager_job_task_operator_ingestion_rows_total{ingestion='watched'} == 10");
      for (String alert : alerts) {
        List<String> selectors = SELECTOR.matcher(alert).results().map(MatchResult::group).toList();
        assertThat(selectors)
            .isNotEmpty()
            .allSatisfy(selector -> awaitSeries(prometheus, selector));
      }
      awaitSeries(
          prometheus,
          "ALERTS{alertname='HiveIngestionFailed', ingestion='failed', reason='NotAllowed'}");
      awaitSeries(prometheus, "ALERTS{alertname='HiveIngestionNotReady', ingestion='degraded'}");
      assertThat(prometheus.query("ALERTS{ingestion='watched', severity='critical'}")).isEmpty();
    }
    ingestions.forEach(Ingestion::delete);
  }

  private static List<String> queries(String file, String field) throws IOException {
    List<String> queries =
        new YAMLMapper().readTree(Kubectl.PROJECT.resolve(file).toFile()).findValuesAsText(field);
    assertThat(queries).isNotEmpty();
    return queries;
  }

  private static void awaitSeries(Prometheus prometheus, String query) {
    await()
        .atMost(Duration.ofMinutes(2))
        // Prometheus may still be starting.
        .ignoreExceptionsInstanceOf(IOException.class)
        .untilAsserted(() -> assertThat(prometheus.query(query)).as(query).isNotEmpty());
  }
}
