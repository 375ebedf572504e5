package io.hiveingestion.crds.spec;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.ValidationRule;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

@ValidationRule(
    value = "(has(self.topics) && size(self.topics) > 0) != has(self.topicPattern)",
    fieldPath = ".topics",
    message = "Give either topics, such as [orders], or topicPattern.")
@ValidationRule(
    value = Forms.HAS_ONE_START_AT_MOST,
    fieldPath = ".startOffsets",
    message = StartSpec.TWO_STARTS)
public record KafkaSpec(
    @Required
        @ValidationRule(
            value =
                "self.trim()"
                    + Forms.MATCHES
                    + Forms.BROKER
                    + "(\\s*,\\s*"
                    + Forms.BROKER
                    + ")*"
                    + Forms.END,
            message = "is not an address. Write it like kafka:9092, with commas between several.")
        @JsonPropertyDescription("The brokers, as host:port, separated by commas.")
        String bootstrapServers,
    @ValidationRule(
            value = "self.all(t, t" + Forms.MATCHES + Forms.TOPIC + Forms.END + ")",
            message =
                "holds what is not a topic name. Use letters, digits, '.', '_' and '-', or topicPattern.")
        @JsonPropertyDescription("The topics to read. Give this or topicPattern.")
        List<String> topics,
    @JsonPropertyDescription(
            "A Java regular expression that matches the whole name of each topic to read, future ones too.")
        @Nullable String topicPattern,
    @JsonPropertyDescription(
            "The consumer group that is told the committed offsets, for lag tools, and whose offsets startFrom: group takes. Default: hive-ingestion-<sink.table>.")
        @Nullable String groupId,
    @ValidationRule(value = Forms.IS_START, message = Forms.NOT_A_START)
        @JsonPropertyDescription(
            "Where to begin: earliest, latest, group (where groupId has left off), or a time such as 2025-03-09T14:00:00Z. Used only while the table has no commit log, and required if it then has data. Default: earliest.")
        @Nullable String startFrom,
    @JsonPropertyDescription(
            "Instead of startFrom, the next offset to read in each partition of each topic, as in {orders: {'0': 120, '1': 98}}.")
        Map<String, Map<String, Long>> startOffsets,
    @JsonPropertyDescription(
            "Moves a table that has a commit log to another place in the topics, or to another cluster.")
        @Nullable ResetSpec reset,
    @JsonPropertyDescription(
            "Connects by TLS. {} is enough if Java trusts the brokers' certificates. A changed Secret replaces the pods.")
        @Nullable TlsSpec tls,
    @JsonPropertyDescription(
            "Logs in with a password, or by Kerberos. A changed Secret replaces the pods.")
        @Nullable SaslSpec sasl,
    @JsonProperty("properties")
        @ValidationRule(
            value = Forms.HAS_NO_SECRET,
            message = Forms.A_SECRET + Forms.USE_SECRET_PROPERTIES)
        @ValidationRule(value = Forms.HAS_NO_OWN_KAFKA_KEY, message = Forms.AN_OWN_KAFKA_KEY)
        @JsonPropertyDescription("More settings for the Kafka client. Secrets are refused.")
        Map<String, String> plainProperties,
    @ValidationRule(value = Forms.HAS_NO_OWN_KAFKA_KEY, message = Forms.AN_OWN_KAFKA_KEY)
        @JsonPropertyDescription(
            "Settings for the Kafka client whose values are in Secrets, such as sasl.jaas.config. A changed value replaces the pods.")
        Map<String, SecretKeyRef> secretProperties)
    implements StartSpec, Serializable {

  public static final String PATH = "spec.source.kafka";

  public KafkaSpec {
    startOffsets = requireNonNullElse(startOffsets, Map.of());
    topics = requireNonNullElse(topics, List.of());
    plainProperties = requireNonNullElse(plainProperties, Map.of());
    secretProperties = requireNonNullElse(secretProperties, Map.of());
  }

  public boolean usesKerberos() {
    return sasl != null && sasl.mechanism() == SaslSpec.Mechanism.GSSAPI;
  }

  /** The values of Secrets, by the field that names each. */
  public Map<String, SecretKeyRef> secrets() {
    Map<String, SecretKeyRef> all = SecretKeyRef.byField(PATH, secretProperties);
    if (tls != null) {
      Optional.ofNullable(tls.ca()).ifPresent(ca -> all.put(PATH + ".tls.ca", ca));
      Optional.ofNullable(tls.certificate())
          .ifPresent(certificate -> all.put(PATH + ".tls.certificate", certificate));
      Optional.ofNullable(tls.key()).ifPresent(key -> all.put(PATH + ".tls.key", key));
    }
    if (sasl != null && sasl.password() != null) {
      all.put(PATH + ".sasl.password", sasl.password());
    }
    return all;
  }
}
