package io.hiveingestion.crds.spec;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;
import java.io.Serializable;
import java.util.Map;

public record HiveSpec(
    @Required
        @JsonPropertyDescription(
            "The metastore, as thrift://host:port. Several, separated by commas, are tried in order.")
        String metastoreUri,
    @JsonPropertyDescription(
            "Hadoop settings, as in core-site.xml and hdfs-site.xml. Secrets are refused.")
        Map<String, String> properties)
    implements Serializable {

  public HiveSpec {
    properties = requireNonNullElse(properties, Map.of());
  }
}
