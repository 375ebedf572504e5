package io.hiveingestion.crds.spec;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;
import java.io.Serializable;
import java.util.List;

public record SourceSpec(
    @Required @JsonPropertyDescription("The Kafka topics to read.") KafkaSpec kafka,
    @JsonPropertyDescription("The format of a record's value. Default: json.") Format format,
    @Required
        @JsonPropertyDescription("The columns to read from each record. Other fields are skipped.")
        List<ColumnSpec> columns,
    @JsonPropertyDescription("Which time a record belongs to.") EventTimeSpec eventTime)
    implements Serializable {

  public enum Format {
    @JsonProperty("json")
    JSON
  }

  public SourceSpec {
    format = requireNonNullElse(format, Format.JSON);
    eventTime = requireNonNullElse(eventTime, EventTimeSpec.DEFAULTS);
  }
}
