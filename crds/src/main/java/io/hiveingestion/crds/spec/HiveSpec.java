package io.hiveingestion.crds.spec;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.io.Serializable;
import java.util.Map;
import org.jspecify.annotations.Nullable;

public record HiveSpec(
    @JsonPropertyDescription(
            "The metastore, as thrift://host:port. Several, separated by commas, are tried in order. Default: the one in configDir.")
        @Nullable String metastoreUri,
    @JsonPropertyDescription(
            "A folder with hive-site.xml, and perhaps core-site.xml and hdfs-site.xml: a local path, or a URI on HDFS.")
        @Nullable String configDir,
    @JsonPropertyDescription(
            "Hadoop settings, as in core-site.xml and hdfs-site.xml. They win over those in configDir. Secrets are refused.")
        Map<String, String> properties)
    implements Serializable {

  public HiveSpec {
    properties = requireNonNullElse(properties, Map.of());
  }
}
