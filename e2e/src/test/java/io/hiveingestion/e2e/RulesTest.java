package io.hiveingestion.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The CRD's rules, as the API server applies them. */
@OnCluster
class RulesTest {
  @ParameterizedTest(name = "{0}")
  @CsvFileSource(resources = "/refused.txt", delimiterString = " => ", quoteCharacter = '`')
  void applyRefusesAMistakeByItsFieldAndGivesTheCure(
      String changes, String field, String words, Cluster cluster) {
    String yaml = new Ingestion(cluster, "checked").yaml(changes);

    assertThatThrownBy(() -> cluster.pipe(yaml, "apply", "--dry-run=server", "-f", "-"))
        .hasMessageContainingAll("spec." + field + ":", words)
        .hasMessageNotContaining("hunter2");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "timeZone: '+08:00', sink: {table: Orders, commitInterval: '1 min', partitionBy: [{name: dt, timeFormat: \"yyyy-MM-dd'T'HH\"}]}",
        "timeZone: GMT+8, source: {eventTime: {maxDelay: 0s, idleTimeout: 1d}}",
        "source: {kafka: {bootstrapServers: 'a:1, SSL://[::1]:2', startFrom: '2025-03-09 14:00', topics: null, topicPattern: a.*}}",
        "source: {kafka: {sasl: {mechanism: GSSAPI}}}, hive: {kerberos: {principal: ingest/a.example.com@EXAMPLE.COM, keytab: {name: a, key: b}, krb5Conf: {name: a, key: c}}}",
        "runtime: {nodeSelector: {node-role.kubernetes.io/data: ''}, tolerations: [{operator: Exists}, {key: a, value: b}], nodeAffinity: [{key: a, operator: Exists}, {key: b, operator: In, values: [c]}]}",
        "runtime: {memory: 1.5G, labels: {app.kubernetes.io/name: a}, annotations: {cluster-autoscaler.kubernetes.io/safe-to-evict: 'true'}}"
      })
  void applyTakesEachSpellingThatTheJobTakes(String changes, Cluster cluster) {
    assertThat(
            cluster.pipe(
                new Ingestion(cluster, "checked").yaml(changes),
                "apply",
                "--dry-run=server",
                "-f",
                "-"))
        .contains("created");
  }
}
