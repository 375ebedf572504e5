package io.hiveingestion.runtime.source;

import static io.hiveingestion.crds.spec.KafkaSpec.PATH;
import static java.util.Objects.requireNonNull;

import com.sun.security.auth.module.Krb5LoginModule;
import io.hiveingestion.crds.check.Problems;
import io.hiveingestion.crds.spec.KafkaSpec;
import io.hiveingestion.crds.spec.SaslSpec;
import io.hiveingestion.crds.spec.SecretKeyRef;
import io.hiveingestion.crds.spec.TlsSpec;
import io.hiveingestion.runtime.source.SecretProvider.Form;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.common.config.SaslConfigs;
import org.apache.kafka.common.config.SslConfigs;
import org.apache.kafka.common.security.plain.PlainLoginModule;
import org.apache.kafka.common.security.scram.ScramLoginModule;

/**
 * A spec's {@code tls}, {@code sasl} and properties, as a client's settings that hold no secret.
 */
final class KafkaSecurity {
  private final Map<String, String> settings = new HashMap<>();
  private final Map<String, Supplier<String>> secretsByField = new LinkedHashMap<>();

  KafkaSecurity(KafkaSpec spec) {
    TlsSpec tls = spec.tls();
    SaslSpec sasl = spec.sasl();
    settings.put(
        CommonClientConfigs.SECURITY_PROTOCOL_CONFIG,
        (sasl == null ? "" : "SASL_") + (tls == null ? "PLAINTEXT" : "SSL"));
    if (tls != null) {
      tls(tls);
    }
    if (sasl != null) {
      settings.put(SaslConfigs.SASL_MECHANISM, sasl.mechanism().toString());
      if (spec.usesKerberos()) {
        kerberos();
      } else {
        password(sasl);
      }
    }
    settings.putAll(spec.plainProperties());
    spec.secretProperties()
        .forEach((key, secret) ->
            settings.put(key, secret("secretProperties[" + key + "]", secret, Form.TEXT)));
    if (!secretsByField.isEmpty()) {
      settings.merge(
          "config.providers", SecretProvider.NAME, (others, ours) -> others + "," + ours);
      settings.put(
          "config.providers." + SecretProvider.NAME + ".class", SecretProvider.class.getName());
    }
  }

  Map<String, String> settings() {
    return settings;
  }

  /** Throws an InvalidSpecException that names each field whose value is missing or unusable. */
  void checkSecrets() {
    Problems problems = new Problems();
    secretsByField.forEach(problems::attempt);
    problems.throwIfAny();
  }

  private void tls(TlsSpec tls) {
    SecretKeyRef ca = tls.ca();
    if (ca != null) {
      settings.put(SslConfigs.SSL_TRUSTSTORE_TYPE_CONFIG, "PEM");
      settings.put(
          SslConfigs.SSL_TRUSTSTORE_CERTIFICATES_CONFIG, secret("tls.ca", ca, Form.CERTIFICATES));
    }
    SecretKeyRef certificate = tls.certificate();
    SecretKeyRef key = tls.key();
    if (certificate != null && key != null) {
      settings.put(SslConfigs.SSL_KEYSTORE_TYPE_CONFIG, "PEM");
      settings.put(
          SslConfigs.SSL_KEYSTORE_CERTIFICATE_CHAIN_CONFIG,
          secret("tls.certificate", certificate, Form.CERTIFICATES));
      settings.put(SslConfigs.SSL_KEYSTORE_KEY_CONFIG, secret("tls.key", key, Form.PRIVATE_KEY));
    }
  }

  private void kerberos() {
    settings.put(SaslConfigs.SASL_LOGIN_CLASS, KafkaKerberos.class.getName());
    // Kafka insists on an entry, though that class does not run it.
    settings.put(SaslConfigs.SASL_JAAS_CONFIG, Krb5LoginModule.class.getName() + " required;");
    settings.put(SaslConfigs.SASL_KERBEROS_SERVICE_NAME, "kafka");
  }

  private void password(SaslSpec sasl) {
    Class<?> module =
        sasl.mechanism() == SaslSpec.Mechanism.PLAIN
            ? PlainLoginModule.class
            : ScramLoginModule.class;
    settings.put(
        SaslConfigs.SASL_JAAS_CONFIG,
        "%s required username=%s password=%s;"
            .formatted(
                module.getName(),
                SecretProvider.jaasValue(requireNonNull(sasl.username())),
                secret("sasl.password", requireNonNull(sasl.password()), Form.JAAS_VALUE)));
  }

  private String secret(String field, SecretKeyRef secret, Form form) {
    secretsByField.put(PATH + "." + field, () -> form.of(secret));
    return form.placeholder(secret);
  }
}
