package io.hiveingestion.crds.check;

import static io.hiveingestion.crds.spec.KafkaSpec.PATH;

import io.hiveingestion.crds.spec.Forms;
import io.hiveingestion.crds.spec.KafkaSpec;
import io.hiveingestion.crds.spec.ResetSpec;
import io.hiveingestion.crds.spec.SaslSpec;
import io.hiveingestion.crds.spec.StartFrom;
import io.hiveingestion.crds.spec.StartSpec;
import io.hiveingestion.crds.spec.TlsSpec;
import java.time.ZoneOffset;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** What a resource may ask of Kafka and its client. */
final class KafkaRules {
  private final KafkaSpec kafka;
  private final Problems problems;
  private final FormRules forms;

  KafkaRules(KafkaSpec kafka, Problems problems) {
    this.kafka = kafka;
    this.problems = problems;
    this.forms = new FormRules(problems);
  }

  void check() {
    topics();
    start(kafka, PATH);
    ResetSpec reset = kafka.reset();
    if (reset != null) {
      reset(reset, PATH + ".reset");
    }
    forms.noSecrets(kafka.plainProperties(), PATH + ".properties", Forms.USE_SECRET_PROPERTIES);
    refuseProperties(
        Forms.OWN_KAFKA_KEY,
        "is set by the job. Remove it; bootstrapServers, groupId and startFrom have fields of their own.");
    TlsSpec tls = kafka.tls();
    if (tls != null) {
      tls(tls);
    }
    SaslSpec sasl = kafka.sasl();
    if (sasl != null) {
      sasl(sasl);
    }
  }

  private void topics() {
    forms.addresses(
        kafka.bootstrapServers(), Forms.BROKER, "kafka:9092", PATH + ".bootstrapServers");
    String pattern = kafka.topicPattern();
    if (kafka.topics().isEmpty() == (pattern == null)) {
      problems.add(PATH + ".topics", "Give either topics, such as [orders], or topicPattern.");
    }
    for (int i = 0; i < kafka.topics().size(); i++) {
      if (!kafka.topics().get(i).matches(Forms.TOPIC)) {
        problems.add(
            PATH + ".topics[" + i + "]",
            "'%s' is not a topic name. Use letters, digits, '.', '_' and '-', or topicPattern."
                .formatted(kafka.topics().get(i)));
      }
    }
    if (pattern != null) {
      try {
        Pattern.compile(pattern);
      } catch (PatternSyntaxException e) {
        problems.add(
            PATH + ".topicPattern",
            "is not a regular expression: %s. Write one such as orders-.*"
                .formatted(e.getDescription()));
      }
    }
  }

  private void reset(ResetSpec reset, String path) {
    forms.text(
        reset.id(), "(?s).*\\S.*", path + ".id", "is empty. Name the reset, such as new-cluster.");
    if (reset.startFrom() == null && reset.startOffsets().isEmpty()) {
      problems.add(path + ".startFrom", ResetSpec.NO_START);
    }
    start(reset, path);
  }

  private void start(StartSpec start, String path) {
    String startFrom = start.startFrom();
    if (startFrom != null) {
      problems.attempt(path + ".startFrom", () -> StartFrom.parse(startFrom, ZoneOffset.UTC));
      if (!start.startOffsets().isEmpty()) {
        problems.add(path + ".startOffsets", StartSpec.TWO_STARTS);
      }
    }
    start
        .startOffsets()
        .forEach((topic, offsets) ->
            offsets.forEach((partition, offset) ->
                offset(
                    partition,
                    offset,
                    "%s.startOffsets[%s][%s]".formatted(path, topic, partition))));
  }

  private void offset(String partition, long offset, String path) {
    forms.text(
        partition, "0|[1-9]\\d{0,8}", path, "is not a partition. Use its number, such as '0'.");
    if (offset < 0) {
      problems.add(path, "is negative. Give the offset of the next record to read.");
    }
  }

  private void tls(TlsSpec tls) {
    if ((tls.certificate() == null) != (tls.key() == null)) {
      problems.add(PATH + ".tls.key", TlsSpec.HALF_AN_IDENTITY);
    }
    if (tls.ca() != null) {
      refuseProperties("ssl\\.truststore\\..*", setBy("tls.ca"));
    }
    if (tls.key() != null) {
      refuseProperties("ssl\\.(keystore\\..*|key\\.password)", setBy("tls.key"));
    }
    // A login that sasl does not offer is made in properties, over this TLS.
    if (!"SASL_SSL".equals(kafka.plainProperties().get("security.protocol"))) {
      refuseProperties("security\\.protocol", setBy("tls"));
    }
  }

  private void sasl(SaslSpec sasl) {
    forms.text(sasl.username(), "(?s).+", PATH + ".sasl.username", "is empty. Name the user.");
    unlessKerberos(sasl.username(), PATH + ".sasl.username");
    unlessKerberos(sasl.password(), PATH + ".sasl.password");
    if (kafka.usesKerberos()) {
      refuseProperties("sasl\\.login\\.class", setBy("sasl"));
    }
    refuseProperties(
        "security\\.protocol", "follows from sasl and tls. Remove it; for SASL_SSL, add tls.");
    refuseProperties("sasl\\.(mechanism|jaas\\.config)", setBy("sasl"));
  }

  private void unlessKerberos(@Nullable Object value, String path) {
    if (kafka.usesKerberos() && value != null) {
      problems.add(path, "has no use with GSSAPI, which logs in by spec.hive.kerberos. Remove it.");
    } else if (!kafka.usesKerberos() && value == null) {
      problems.add(path, "is missing. Add it, or for Kerberos set the mechanism to GSSAPI.");
    }
  }

  private static String setBy(String field) {
    return "is set by %s. Remove it.".formatted(field);
  }

  private void refuseProperties(String keys, String message) {
    forms.refuseKeys(kafka.plainProperties(), keys, PATH + ".properties", message);
    forms.refuseKeys(kafka.secretProperties(), keys, PATH + ".secretProperties", message);
  }
}
