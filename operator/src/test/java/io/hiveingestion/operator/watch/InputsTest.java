package io.hiveingestion.operator.watch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import io.hiveingestion.operator.Fixtures;
import io.hiveingestion.operator.desired.Reference;
import io.hiveingestion.operator.status.Verdict;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class InputsTest {
  @Test
  void aValueThatWouldKeepAContainerFromStartingIsNamed() {
    assertThat(troubleWith("张\n".repeat(30_000).getBytes(UTF_8))).isEmpty();
    for (byte[] value :
        new byte[][] {"a".repeat(128 << 10).getBytes(UTF_8), {'a', 0}, {0x30, (byte) 0x82}}) {
      assertThat(troubleWith(value).orElseThrow().message())
          .startsWith("spec.source.kafka.tls.ca: the Secret 'kafka' has a value under 'ca'");
    }
  }

  @Test
  void aKeytabNeedNotBeTextAndANewOneChangesTheFingerprint() {
    List<Reference> references = Reference.allIn(Fixtures.ingestion("orders", Fixtures.KERBEROS));
    Inputs first = inputs(references, Map.of("keytab", "BQIAAA==", "krb5.conf", "W10="));
    Inputs second = inputs(references, Map.of("keytab", "BQIAAQ==", "krb5.conf", "W10="));

    assertThat(first.trouble()).isEmpty();
    assertThat(first.fingerprint()).isNotEqualTo(second.fingerprint());
    assertThat(inputs(references, Map.of("keytab", "BQIAAA==")).trouble().orElseThrow().message())
        .startsWith("spec.hive.kerberos.krb5Conf: the Secret 'realm' has no key 'krb5.conf'");
  }

  private static Optional<Verdict> troubleWith(byte[] value) {
    return inputs(
            Reference.allIn(Fixtures.withKafka("orders", "tls: {ca: {name: kafka, key: ca}}")),
            Map.of("ca", Base64.getEncoder().encodeToString(value), "unused.p12", "AAAA"))
        .trouble();
  }

  private static Inputs inputs(List<Reference> references, Map<String, String> data) {
    Secret secret =
        new SecretBuilder().withNewMetadata().withUid("uid").endMetadata().withData(data).build();
    return new Inputs(references, target -> Optional.of(Content.of(secret)));
  }
}
