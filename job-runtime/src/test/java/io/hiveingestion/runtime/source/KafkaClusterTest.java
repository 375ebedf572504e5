package io.hiveingestion.runtime.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hiveingestion.crds.check.InvalidSpecException;
import io.hiveingestion.runtime.Ingestion;
import io.hiveingestion.runtime.TestSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Properties;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.config.provider.FileConfigProvider;
import org.apache.kafka.common.security.oauthbearer.OAuthBearerLoginCallbackHandler;
import org.apache.kafka.common.security.oauthbearer.OAuthBearerLoginModule;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KafkaClusterTest {
  @Test
  void aSettingThatOnlyTheReadersUseIsCheckedAtOnce() {
    KafkaSettings settings =
        KafkaSettings.of(
            TestSpec.of("id INT")
                .with("source.kafka.properties", "{max.poll.records: many}")
                .plan()
                .spec());

    assertThatThrownBy(() -> new KafkaCluster(settings))
        .isInstanceOf(InvalidSpecException.class)
        .hasMessageContainingAll("spec.source.kafka.properties", "max.poll.records");
  }

  @Test
  void theSpecsOwnTokenEndpointMayBeCalled(@TempDir Path folder) throws IOException {
    String claims = "{\"sub\":\"ingest\",\"exp\":4000000000}";
    Path token =
        Files.writeString(
            folder.resolve("token"),
            "e30."
                + Base64.getUrlEncoder().withoutPadding().encodeToString(claims.getBytes(UTF_8))
                + ".x");
    Properties settings =
        KafkaSettings.of(
                TestSpec.of("id INT")
                    .with("source.kafka.bootstrapServers", Ingestion.SANDBOX.bootstrapServers())
                    .with(
                        "source.kafka.properties",
                        "{security.protocol: SASL_PLAINTEXT, sasl.mechanism: OAUTHBEARER, sasl.login.callback.handler.class: %s, sasl.oauthbearer.token.endpoint.url: '%s'}"
                            .formatted(
                                OAuthBearerLoginCallbackHandler.class.getName(), token.toUri()))
                    .plan()
                    .spec())
            .reader();
    settings.put("sasl.jaas.config", OAuthBearerLoginModule.class.getName() + " required;");

    assertThatNoException().isThrownBy(() -> new KafkaConsumer<>(settings).close());
  }

  /** As a pod gets its secrets. */
  @Test
  void aSettingIsCheckedAsItsProviderGivesIt(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("settings"), "most=7");
    String properties =
        "{config.providers: file, config.providers.file.class: %s, max.poll.records: '${file:%s:most}'}"
            .formatted(FileConfigProvider.class.getName(), file);
    KafkaSettings settings =
        KafkaSettings.of(
            TestSpec.of("id INT")
                .with("source.kafka.bootstrapServers", Ingestion.SANDBOX.bootstrapServers())
                .with("source.kafka.properties", properties)
                .plan()
                .spec());

    assertThatNoException().isThrownBy(() -> new KafkaCluster(settings).close());
  }
}
