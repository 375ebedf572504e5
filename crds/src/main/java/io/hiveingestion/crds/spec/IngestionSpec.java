package io.hiveingestion.crds.spec;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Default;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.fabric8.generator.annotation.ValidationRule;
import java.io.Serializable;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a user asks for. Constructors in this package fill in the defaults. */
@ValidationRule(
    value =
        "has(self.hive.kerberos) || !has(self.source.kafka) || !has(self.source.kafka.sasl)"
            + " || !has(self.source.kafka.sasl.mechanism) || self.source.kafka.sasl.mechanism != 'GSSAPI'",
    fieldPath = ".hive.kerberos",
    message = KerberosSpec.NEEDED_BY_KAFKA)
@ValidationRule(
    value =
        "has(self.timeZone) || !has(self.sink.partitionBy) || self.sink.partitionBy.all(p, !has(p.timeFormat))",
    fieldPath = ".timeZone",
    message =
        "is missing, and the time partitions depend on it. Add one, such as UTC or Asia/Shanghai.")
@ValidationRule(
    value = "!has(self.schedule) || has(self.source.hive)",
    fieldPath = ".schedule",
    message = "is for a batch job, and a stream never stops. Remove it.")
@ValidationRule(
    value = "!has(self.sink.mode) || self.sink.mode != 'overwrite' || has(self.source.hive)",
    fieldPath = ".sink.mode",
    message = "is overwrite, which is for a batch job. Remove it.")
@ValidationRule(
    value =
        "!has(self.source.hive) || !has(self.runtime) || !has(self.runtime.highAvailability) || !self.runtime.highAvailability",
    fieldPath = ".runtime.highAvailability",
    message = IngestionSpec.NO_STANDBY)
@ValidationRule(
    value = "!has(self.source.hive) || !has(self.deadLetters) || !has(self.deadLetters.retryId)",
    fieldPath = ".deadLetters.retryId",
    message = IngestionSpec.NO_RETRY)
public record IngestionSpec(
    @Required @JsonPropertyDescription("Where the records come from, and how to read them.")
        SourceSpec source,
    @JsonPropertyDescription(
            "Makes one row of each element of an array. An empty array gives one row, with NULL.")
        @Nullable UnnestSpec unnest,
    @Size(max = 64)
        @JsonPropertyDescription(
            "Hive tables to look each row up in, in this order. They are held in memory, and follow their changes.")
        List<JoinSpec> joins,
    @JsonPropertyDescription(
            "A Flink SQL condition. Records for which it is not true are counted as filtered.")
        @Nullable String where,
    @JsonPropertyDescription(
            "The table's columns: source columns, or Flink SQL expressions such as 'price * amount AS total'. Default: all source columns, then all joined ones.")
        List<String> select,
    @JsonPropertyDescription("Your own scalar functions, for use in expressions.")
        List<FunctionSpec> functions,
    @Required @JsonPropertyDescription("The Hive table to write.") SinkSpec sink,
    @JsonPropertyDescription("What to do about records that cannot become rows.")
        DeadLettersSpec deadLetters,
    // Asking for an hour fails in a zone that the API server does not know.
    @ValidationRule(
            value =
                "self"
                    + Forms.MATCHES
                    + "Z|(UTC|GMT|UT)?([+-][\\d:]+)?"
                    + Forms.END
                    + " || timestamp('2000-01-01T00:00:00Z').getHours(self) >= 0",
            message = "is not a time zone. Use a name such as UTC or Asia/Shanghai.")
        @JsonPropertyDescription(
            "The zone of partition values, of TIMESTAMP columns and of times written without an offset, such as Asia/Shanghai. Required with time partitions, and then fixed. Default: UTC.")
        @Nullable String timeZone,
    @Required @JsonPropertyDescription("How to reach the Hive metastore and the storage.")
        HiveSpec hive,
    @Default("{}") @JsonPropertyDescription("How the job runs.") RuntimeSpec runtime,
    @ValidationRule(
            value = "self.trim()" + Forms.MATCHES + Forms.CRON + Forms.END,
            message =
                "is not a cron schedule. Give minute, hour, day, month and weekday, as in '30 2 * * *'.")
        @JsonPropertyDescription(
            "When a batch job runs: a cron schedule in timeZone, such as '30 2 * * *'. Default: once for each change of the spec.")
        @Nullable String schedule,
    @JsonInclude(JsonInclude.Include.NON_DEFAULT)
        @JsonPropertyDescription(
            "Stops the job and keeps its place. A schedule starts no more runs. Default: false.")
        boolean suspend)
    implements Serializable {

  public static final String NO_RETRY =
      "is for a stream: a batch job's source is still there. Remove it, and run the job again.";
  public static final String NO_STANDBY =
      "is for a stream: a batch job has no JobManager, and is tried again. Remove it.";

  public IngestionSpec {
    joins = requireNonNullElse(joins, List.of());
    functions = requireNonNullElse(functions, List.of());
    select = requireNonNullElse(select, List.of());
    deadLetters = requireNonNullElse(deadLetters, DeadLettersSpec.DEFAULTS);
    runtime = requireNonNullElse(runtime, RuntimeSpec.DEFAULTS);
  }

  public boolean batch() {
    return source.hive() != null;
  }

  public IngestionSpec withSource(SourceSpec other) {
    return new IngestionSpec(
        other,
        unnest,
        joins,
        where,
        select,
        functions,
        sink,
        deadLetters,
        timeZone,
        hive,
        runtime,
        schedule,
        suspend);
  }

  /** The same work, whether it is suspended or not. */
  public IngestionSpec resumed() {
    return new IngestionSpec(
        source,
        unnest,
        joins,
        where,
        select,
        functions,
        sink,
        deadLetters,
        timeZone,
        hive,
        runtime,
        schedule,
        false);
  }

  /** The values of Secrets that the job's clients are given, by the field that names each. */
  public Map<String, SecretKeyRef> secrets() {
    Map<String, SecretKeyRef> all = new LinkedHashMap<>();
    Optional.ofNullable(source.kafka()).map(KafkaSpec::secrets).ifPresent(all::putAll);
    source
        .schemaRegistry()
        .map(SchemaRegistrySpec::password)
        .ifPresent(password -> all.put("spec.source.avro.schemaRegistry.password", password));
    all.putAll(hive.secrets());
    return all;
  }

  public ZoneId zone() {
    return timeZone == null ? ZoneOffset.UTC : ZoneId.of(timeZone);
  }
}
