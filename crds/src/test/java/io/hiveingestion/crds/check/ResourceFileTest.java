package io.hiveingestion.crds.check;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hiveingestion.crds.spec.Durations;
import io.hiveingestion.crds.spec.KafkaSpec;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResourceFileTest {
  private static final String EXAMPLE = example();

  @Test
  void aResourceSurvivesBeingWrittenForAPod() {
    ResourceFile resource =
        parse(
            EXAMPLE.replace(
                "  hive:\n", "  hive:\n    properties: {b: '', a: 'yes', c: '1.10'}\n"));

    assertThat(resource.spec().sink().commitInterval()).isEqualTo("10s");
    assertThat(parse(resource.toYaml())).isEqualTo(resource);
  }

  @Test
  void aFileAsWindowsSavesItAmongOtherResourcesIsTheSame() {
    assertThat(parse("\uFEFF---\nkind: Namespace\n---\n" + EXAMPLE.replace("\n", "\r\n") + "---\n"))
        .isEqualTo(parse(EXAMPLE));
  }

  @ParameterizedTest(name = "{2}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          bootstrapServers:  | bootstrapServer:       | spec.source.kafka.bootstrapServer: is not a field. Did you mean 'bootstrapServers'?
          format: json       | format: JSON           | spec.source.format: 'JSON' is not a choice. Did you mean 'json'?
          format: json       | colour: red            | spec.source.colour: is not a field. The nearest is
          topics: [orders]   | topics: orders         | spec.source.kafka.topics: is text, but should be a list
          topics: [orders]   | topicPattern: '*'      | spec.source.kafka.topicPattern: is not a regular expression
          table: ods.orders  | ~~                     | spec.sink.table: is missing. Add it: The table, as database.table.
          ods.orders         | a.b.c                  | spec.sink.table: 'a.b.c' is not a table name
          maxDelay: 5s       | maxDelay: '5'          | spec.source.eventTime.maxDelay: '5' is not a length of time
              name: user_id      | name: 1.10             | spec.source.columns[0].name: is a number, but should be text. Put it in quotes.
          maxDelay: 5s       | maxDelay: 1.5h         | spec.source.eventTime.maxDelay: '1.5h' is not a length of time
          maxDelay: 5s       | maxDelay: 1h 5 moons   | spec.source.eventTime.maxDelay: '1h 5 moons' is not a length of time
          Asia/Shanghai      | Asia/Shangai           | spec.timeZone: 'Asia/Shangai' is not a time zone. Did you mean 'Asia/Shanghai'?
          kafka:9092         | kafka                  | spec.source.kafka.bootstrapServers: is not an address
          thrift://          | http://                | spec.hive.metastoreUri: is not an address
          v1alpha1           | v1                     | apiVersion: should be hiveingestion.io/v1alpha1.
          format: json       | format: [json          | line 12: is not valid YAML
          format: json       | columns: []            | line 12: is not valid YAML: found duplicate key columns
          """)
  void namesTheFieldAndTheCure(String right, String wrong, String problem) {
    assertThat(problems(EXAMPLE.replace(right, wrong)))
        .singleElement()
        .asString()
        .startsWith(problem);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          startFrom: group, startOffsets: {a: {0: 1}}     | startOffsets: cannot go with startFrom
          startOffsets: {a: {0: -1}}                      | startOffsets[a][0]: is negative
          startOffsets: {a: {0: many}}                    | startOffsets[a][0]: is text, but should be a whole number
          startOffsets: {a: {first: 1}}                   | startOffsets[a][first]: is not a partition
          reset: {id: a}                                  | reset.startFrom: is missing
          tls: {key: {name: a, key: b}}                   | tls.key: Give both
          tls: {ca: {name: a, key: ../b}}                 | tls.ca.key: is not a key
          tls: {}, properties: {security.protocol: PLAINTEXT} | properties[security.protocol]: is set by tls
          tls: {ca: {name: a, key: b}}, properties: {ssl.truststore.location: /a} | properties[ssl.truststore.location]: is set by tls.ca
          sasl: {username: a}                             | sasl.password: is missing
          sasl: {username: a, password: hunter2}          | sasl.password: is text, but should be the fields name, key
          sasl: {username: a, password: {name: a, key: b}, mechanism: SCRAM-SHA-1} | sasl.mechanism: 'SCRAM-SHA-1' is not a choice
          sasl: {username: a, password: {name: a, key: b}}, secretProperties: {sasl.jaas.config: {name: a, key: b}} | secretProperties[sasl.jaas.config]: is set by sasl
          """)
  void namesWhatIsWrongWithAStartOrALogin(String fields, String problem) {
    assertThat(problems(withKafka(fields)))
        .singleElement()
        .asString()
        .startsWith("spec.source.kafka." + problem)
        .doesNotContain("hunter2");
  }

  @Test
  void anEncryptionKeyIsASecretOnlyWhereItIsTheKeyItself() {
    String hive =
        "  hive:\n    properties: {fs.s3a.encryption.algorithm: %s, fs.s3a.encryption.key: k}\n";

    assertThat(problems(EXAMPLE.replace("  hive:\n", hive.formatted("SSE-KMS")))).isEmpty();
    assertThat(problems(EXAMPLE.replace("  hive:\n", hive.formatted("SSE-C"))))
        .singleElement()
        .asString()
        .startsWith("spec.hive.properties[fs.s3a.encryption.key]: is a secret");
  }

  @Test
  void gssapiTakesKerberosAndNoPassword() {
    String kerberos =
        "  hive:\n    kerberos: {principal: %s, keytab: {name: a, key: %s}, krb5Conf: {name: a, key: c}}\n";
    String gssapi = withKafka("sasl: {mechanism: GSSAPI}");
    ResourceFile right = parse(gssapi.replace("  hive:\n", kerberos.formatted("a/b.c@D.E", "b")));

    assertThat(parse(right.toYaml())).isEqualTo(right);
    assertThat(problems(gssapi))
        .singleElement()
        .asString()
        .startsWith("spec.hive.kerberos: is missing");
    assertThat(
            problems(
                withKafka("sasl: {mechanism: GSSAPI, username: a}")
                    .replace("  hive:\n", kerberos.formatted("ingest", "../b"))))
        .map(problem -> problem.toString().split(":", 2)[0])
        .containsExactly(
            "spec.source.kafka.sasl.username",
            "spec.hive.kerberos.principal",
            "spec.hive.kerberos.keytab.key");
  }

  @Test
  void anEmptyTlsAndOffsetsOfAnySizeReachThePod() {
    ResourceFile resource = parse(withKafka("tls: {}, startOffsets: {a: {0: 0, '1': 9000000000}}"));

    KafkaSpec kafka = parse(resource.toYaml()).spec().source().kafka();
    assertThat(kafka.tls()).isNotNull();
    assertThat(kafka.startOffsets()).isEqualTo(Map.of("a", Map.of("0", 0L, "1", 9_000_000_000L)));
  }

  private static String withKafka(String fields) {
    return EXAMPLE.replaceFirst(
        "(?s)    kafka:.*?topics: \\[orders]",
        "    kafka: {bootstrapServers: 'kafka:9092', topics: [a], " + fields + "}");
  }

  @Test
  void anAliasStandsForItsAnchor() {
    assertThat(
            parse(
                EXAMPLE
                    .replace("name: orders", "name: &name orders")
                    .replace("[orders]", "[*name]")))
        .isEqualTo(parse(EXAMPLE));
  }

  @Test
  void aSecretIsRefusedAndNotRepeated() {
    assertThat(
            problems(
                EXAMPLE.replace(
                    "topics: [orders]",
                    "topics: [orders]\n      properties: {sasl.jaas.config: hunter2, ssl.key.password: hunter2, sasl.oauthbearer.assertion.private.key.passphrase: hunter2}")))
        .hasSize(3)
        .allMatch(problem -> problem.contains("is a secret") && !problem.contains("hunter2"));
  }

  @ParameterizedTest
  @CsvSource({
    "90s, 90000",
    "1m30s, 90000",
    "1 min, 60000",
    "500ms, 500",
    "2 Hours, 7200000",
    "1d, 86400000"
  })
  void lengthsOfTimeMayBeSpelledInSeveralWays(String text, long millis) {
    assertThat(Durations.parse(text)).hasMillis(millis);
  }

  private static ResourceFile parse(String yaml) {
    Problems problems = new Problems();
    ResourceFile resource = ResourceFile.parse(yaml.getBytes(UTF_8), problems);
    problems.throwIfAny();
    return resource;
  }

  private static List<String> problems(String yaml) {
    try {
      parse(yaml);
      return List.of();
    } catch (InvalidSpecException e) {
      return e.problems().stream().map(Problem::toString).toList();
    }
  }

  private static String example() {
    try {
      return Files.readString(Path.of("../examples/kafka-hive.yaml"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
