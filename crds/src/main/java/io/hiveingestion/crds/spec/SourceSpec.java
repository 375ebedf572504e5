package io.hiveingestion.crds.spec;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

public record SourceSpec(
    @JsonPropertyDescription("The Kafka topics to read. Give this or hive.")
        @Nullable KafkaSpec kafka,
    @JsonPropertyDescription(
            "The Hive table or query to read, which makes the ingestion a batch job.")
        @Nullable HiveSourceSpec hive,
    @JsonPropertyDescription("The format of a record's value. Default: json.") Format format,
    @JsonPropertyDescription("Options of the csv format.") @Nullable CsvSpec csv,
    @JsonPropertyDescription("Options of the debezium format.") @Nullable ChangeSpec debezium,
    @JsonPropertyDescription("Options of the canal format.") @Nullable ChangeSpec canal,
    @JsonPropertyDescription("Options of the maxwell format.") @Nullable ChangeSpec maxwell,
    @JsonPropertyDescription(
            "The columns to read from each Kafka record. Other fields are skipped.")
        List<ColumnSpec> columns,
    @JsonPropertyDescription("Which time a record belongs to.") EventTimeSpec eventTime)
    implements Serializable {

  public enum Format {
    @JsonProperty("json")
    JSON,
    @JsonProperty("csv")
    CSV,
    @JsonProperty("raw")
    RAW,
    @JsonProperty("debezium")
    DEBEZIUM,
    @JsonProperty("canal")
    CANAL,
    @JsonProperty("maxwell")
    MAXWELL;

    /** Whether a message tells of changes to the rows of a database. */
    public boolean holdsChanges() {
      return this == DEBEZIUM || this == CANAL || this == MAXWELL;
    }
  }

  public SourceSpec {
    format = requireNonNullElse(format, Format.JSON);
    columns = requireNonNullElse(columns, List.of());
    eventTime = requireNonNullElse(eventTime, EventTimeSpec.DEFAULTS);
  }

  public SourceSpec withColumns(List<ColumnSpec> others) {
    return new SourceSpec(kafka, hive, format, csv, debezium, canal, maxwell, others, eventTime);
  }
}
