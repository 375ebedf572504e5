package io.hiveingestion.crds.check;

import io.hiveingestion.crds.spec.DeadLettersSpec;
import io.hiveingestion.crds.spec.Durations;
import io.hiveingestion.crds.spec.Forms;
import io.hiveingestion.crds.spec.HiveSpec;
import io.hiveingestion.crds.spec.IngestionSpec;
import io.hiveingestion.crds.spec.KafkaSpec;
import io.hiveingestion.crds.spec.KerberosSpec;
import io.hiveingestion.crds.spec.SecretKeyRef;
import io.hiveingestion.crds.spec.SinkSpec;
import io.hiveingestion.crds.spec.TableName;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The rules that need neither Flink nor a connection. Types and expressions are the job's. */
public final class SpecRules {
  private static final Duration LONGEST = Duration.ofDays(365);

  private final Problems problems;
  private final FormRules forms;

  private SpecRules(Problems problems) {
    this.problems = problems;
    this.forms = new FormRules(problems);
  }

  public static void check(IngestionSpec spec, Problems problems) {
    SpecRules rules = new SpecRules(problems);
    KafkaSpec kafka = spec.source().kafka();
    if (kafka != null) {
      new KafkaRules(kafka, problems).check();
    }
    BatchRules.check(spec, problems);
    rules.duration(
        spec.source().eventTime().maxDelay(), Duration.ZERO, "spec.source.eventTime.maxDelay");
    rules.duration(
        spec.source().eventTime().idleTimeout(),
        Duration.ofSeconds(1),
        "spec.source.eventTime.idleTimeout");
    rules.sink(spec.sink(), "spec.sink");
    rules.deadLetters(spec.deadLetters(), "spec.deadLetters");
    rules.timeZone(spec);
    rules.hive(spec.hive(), "spec.hive");
    rules.kerberos(spec.hive().kerberos(), kafka != null && kafka.usesKerberos());
    spec.secrets().forEach(rules::secret);
    spec.hive().secretFiles().forEach(rules::secret);
    RuntimeRules.check(spec.runtime(), problems);
  }

  private void sink(SinkSpec sink, String path) {
    problems.attempt(path + ".table", () -> TableName.parse(sink.table()));
    forms.folder(sink.location(), path + ".location");
    duration(sink.commitInterval(), Duration.ofMillis(100), path + ".commitInterval");
    if (sink.visibility() == SinkSpec.Visibility.FINISH && !sink.partitionedByTime()) {
      problems.add(
          path + ".visibility",
          "is finish, but only time partitions are ever finished. Remove it, or give a partitionBy a timeFormat.");
    }
    forms.noSecrets(sink.tableProperties(), path + ".tableProperties", "Remove it.");
    forms.refuseKeys(
        sink.tableProperties(),
        Forms.OWN_TABLE_KEY,
        path + ".tableProperties",
        "would change how the table is kept. Remove it.");
  }

  private void deadLetters(DeadLettersSpec letters, String path) {
    String retention = letters.retention();
    if (retention != null) {
      problems
          .attempt(path + ".retention", () -> Durations.parse(retention))
          .filter(duration -> duration.toDays() < 1)
          .ifPresent(duration ->
              problems.add(
                  path + ".retention",
                  "'%s' is too short, since dead letters are kept by the day. Use 1d or more."
                      .formatted(retention)));
    }
    forms.text(
        letters.retryId(),
        "(?s).*\\S.*",
        path + ".retryId",
        "is empty. Name the retry, such as amount-as-decimal, or remove it.");
  }

  private void hive(HiveSpec hive, String path) {
    String uri = hive.metastoreUri();
    if (uri != null) {
      forms.addresses(uri, Forms.METASTORE, "thrift://metastore:9083", path + ".metastoreUri");
    } else if (hive.configDir() == null && hive.configMapRef() == null) {
      problems.add(path + ".metastoreUri", HiveSpec.NO_METASTORE);
    }
    if (hive.configDir() != null && hive.configMapRef() != null) {
      problems.add(path + ".configMapRef", HiveSpec.TWO_FOLDERS);
    }
    forms.noSecrets(hive.plainProperties(), path + ".properties", Forms.USE_SECRET_PROPERTIES);
  }

  private void kerberos(@Nullable KerberosSpec kerberos, boolean neededByKafka) {
    if (kerberos != null) {
      forms.text(
          kerberos.principal(),
          Forms.PRINCIPAL,
          KerberosSpec.PRINCIPAL,
          KerberosSpec.NOT_A_PRINCIPAL);
    } else if (neededByKafka) {
      problems.add(KerberosSpec.PATH, KerberosSpec.NEEDED_BY_KAFKA);
    }
  }

  private void secret(String path, SecretKeyRef secret) {
    forms.text(secret.name(), Forms.OBJECT_NAME, path + ".name", Forms.NOT_AN_OBJECT_NAME);
    forms.text(
        secret.key(),
        Forms.OBJECT_KEY,
        path + ".key",
        "is not a key of a Secret. Use letters, digits, '-', '_' and '.'.");
  }

  public static Set<String> secretsIn(Map<String, String> properties) {
    return Set.copyOf(
        properties.keySet().stream()
            .filter(Pattern.compile(Forms.secretKeyIn(properties)).asMatchPredicate())
            .toList());
  }

  private void timeZone(IngestionSpec spec) {
    if (spec.timeZone() == null && spec.sink().partitionedByTime()) {
      problems.add(
          "spec.timeZone",
          "is missing, and the time partitions depend on it. Add one, such as UTC or Asia/Shanghai.");
    }
    try {
      spec.zone();
    } catch (DateTimeException e) {
      String zone = String.valueOf(spec.timeZone());
      problems.add(
          "spec.timeZone",
          "'%s' is not a time zone. %s"
              .formatted(
                  zone,
                  Problems.likelyMeant(zone, new TreeSet<>(ZoneId.getAvailableZoneIds()))
                      .map(meant -> Problems.suggest(zone, List.of(meant)))
                      .orElse("Use a name such as UTC or Asia/Shanghai.")));
    }
  }

  private void duration(String text, Duration least, String path) {
    problems
        .attempt(path, () -> Durations.parse(text))
        .filter(duration -> duration.compareTo(least) < 0 || duration.compareTo(LONGEST) > 0)
        .ifPresent(duration ->
            problems.add(
                path,
                "'%s' is out of range. Use %s to %dd."
                    .formatted(
                        text,
                        least.toMillisPart() == 0
                            ? least.toSeconds() + "s"
                            : least.toMillis() + "ms",
                        LONGEST.toDays())));
  }
}
