package io.hiveingestion.crds.spec;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.ValidationRule;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

@ValidationRule(
    value = "has(self.username) != " + SaslSpec.IS_KERBEROS,
    fieldPath = ".username",
    message = SaslSpec.ONLY_WITHOUT_KERBEROS)
@ValidationRule(
    value = "has(self.password) != " + SaslSpec.IS_KERBEROS,
    fieldPath = ".password",
    message = SaslSpec.ONLY_WITHOUT_KERBEROS)
public record SaslSpec(
    @JsonPropertyDescription(
            "As the brokers' listener has it. GSSAPI logs in by hive.kerberos. Default: SCRAM-SHA-512.")
        Mechanism mechanism,
    @JsonPropertyDescription("The user or API key. Required, but not with GSSAPI.")
        @Nullable String username,
    @JsonPropertyDescription("That user's password. Required, but not with GSSAPI.")
        @Nullable SecretKeyRef password)
    implements Serializable {

  static final String IS_KERBEROS = "(has(self.mechanism) && self.mechanism == 'GSSAPI')";
  static final String ONLY_WITHOUT_KERBEROS =
      "Give username and password, or for the mechanism GSSAPI neither.";

  public enum Mechanism {
    @JsonProperty("PLAIN")
    PLAIN,
    @JsonProperty("SCRAM-SHA-256")
    SCRAM_SHA_256,
    @JsonProperty("SCRAM-SHA-512")
    SCRAM_SHA_512,
    @JsonProperty("GSSAPI")
    GSSAPI;

    /** As Kafka and the spec spell it. */
    @Override
    public String toString() {
      return name().replace('_', '-');
    }
  }

  public SaslSpec {
    mechanism = requireNonNullElse(mechanism, Mechanism.SCRAM_SHA_512);
  }
}
