package io.hiveingestion.crds.spec;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;
import java.io.Serializable;
import java.util.Map;

public record JoinSpec(
    @Required @JsonPropertyDescription("The table's name in expressions, as dim in dim.price.")
        String name,
    @Required @JsonPropertyDescription("The Hive table to look rows up in, as database.table.")
        String table,
    @Required
        @JsonPropertyDescription(
            "For each key column of that table, the source column or expression that it must equal.")
        Map<String, String> keys,
    @JsonPropertyDescription(
            "What becomes of a record that matches no row: left gives NULLs, and inner makes it a dead letter. Default: left.")
        Type type,
    @JsonPropertyDescription(
            "Which partitions of the table to read: all, or the latest by their values. Default: all.")
        Partitions partitions,
    @JsonPropertyDescription(
            "How often to look for changes. The table is read again only if it has changed. Default: 10s.")
        String refreshInterval)
    implements Serializable {

  public enum Type {
    @JsonProperty("left")
    LEFT,
    @JsonProperty("inner")
    INNER
  }

  public enum Partitions {
    @JsonProperty("all")
    ALL,
    @JsonProperty("latest")
    LATEST
  }

  public JoinSpec {
    type = requireNonNullElse(type, Type.LEFT);
    partitions = requireNonNullElse(partitions, Partitions.ALL);
    refreshInterval = requireNonNullElse(refreshInterval, "10s");
  }
}
