package io.hiveingestion.runtime.source;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static org.apache.kafka.common.config.internals.BrokerSecurityConfigs.ALLOWED_SASL_OAUTHBEARER_URLS_CONFIG;

import io.hiveingestion.crds.spec.IngestionSpec;
import io.hiveingestion.crds.spec.KafkaSpec;
import io.hiveingestion.crds.spec.KerberosSpec;
import io.hiveingestion.crds.spec.TableName;
import io.hiveingestion.runtime.hive.KerberosLogin;
import java.io.Serializable;
import java.time.Duration;
import java.util.Properties;
import java.util.TreeSet;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.common.config.SaslConfigs;
import org.apache.kafka.common.serialization.ByteBufferDeserializer;
import org.jspecify.annotations.Nullable;

/** What a job's Kafka clients are told. */
public record KafkaSettings(KafkaSpec spec, TableName table, @Nullable KerberosSpec kerberos)
    implements Serializable {
  /**
   * The consumer often asks a broker only for partitions that are read to their end. The backlog of
   * all others waits as long as the broker does, by default half a second.
   */
  static final Duration FETCH_WAIT = Duration.ofMillis(5);

  private static final boolean USER_LISTS_ENDPOINTS =
      System.getProperty(ALLOWED_SASL_OAUTHBEARER_URLS_CONFIG) != null;

  public static KafkaSettings of(IngestionSpec spec) {
    return new KafkaSettings(
        requireNonNull(spec.source().kafka()),
        TableName.parse(spec.sink().table()),
        spec.hive().kerberos());
  }

  String groupId() {
    return requireNonNullElse(spec.groupId(), "hive-ingestion-" + table);
  }

  /** The same text for the same topics. */
  public String subscription() {
    return spec.topicPattern() != null
        ? "/" + spec.topicPattern() + "/"
        : new TreeSet<>(spec.topics()).toString();
  }

  /**
   * The consumer joins no group: its offsets come from the commit log. With GSSAPI, this logs in.
   */
  Properties client() {
    if (spec.usesKerberos()) {
      KerberosLogin.of(requireNonNull(kerberos)).requireTicket();
    }
    allowTokenEndpoint();
    Properties properties = new Properties();
    properties.put(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, "5000");
    properties.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, String.valueOf(FETCH_WAIT.toMillis()));
    properties.put(ConsumerConfig.RECEIVE_BUFFER_CONFIG, String.valueOf(1 << 20));
    properties.put(ConsumerConfig.FETCH_MAX_BYTES_CONFIG, String.valueOf(4 << 20));
    properties.put(ConsumerConfig.ENABLE_METRICS_PUSH_CONFIG, "false");
    properties.putAll(new KafkaSecurity(spec).settings());
    properties.put(ConsumerConfig.BOOTSTRAP_SERVERS_CONFIG, spec.bootstrapServers());
    properties.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");
    properties.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "none");
    properties.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, "false");
    properties.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, "false");
    return properties;
  }

  /** Kafka's client calls only those that a system property lists. A user's own list stays. */
  private void allowTokenEndpoint() {
    String url = spec.plainProperties().get(SaslConfigs.SASL_OAUTHBEARER_TOKEN_ENDPOINT_URL);
    if (url != null && !USER_LISTS_ENDPOINTS) {
      System.setProperty(ALLOWED_SASL_OAUTHBEARER_URLS_CONFIG, url);
    }
  }

  public Properties reader() {
    Properties properties = client();
    properties.put(ConsumerConfig.KEY_DESERIALIZER_CLASS_CONFIG, ByteBufferDeserializer.class);
    properties.put(ConsumerConfig.VALUE_DESERIALIZER_CLASS_CONFIG, ByteBufferDeserializer.class);
    return properties;
  }
}
