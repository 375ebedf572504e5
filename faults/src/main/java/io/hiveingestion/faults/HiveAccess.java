package io.hiveingestion.faults;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hiveingestion.crds.check.SpecRules;
import io.hiveingestion.crds.spec.SecretKeyRef;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** How a job reaches the metastore and a store. It gets the secret settings as a pod would. */
public record HiveAccess(String metastoreUri, Map<String, String> settings) {
  private static final String SECRET = "store";

  /** The resource's {@code hive}. */
  public String yaml() {
    ObjectNode hive = JsonNodeFactory.instance.objectNode().put("metastoreUri", metastoreUri);
    Set<String> secrets = SpecRules.secretsIn(settings);
    settings.forEach((key, value) -> {
      if (secrets.contains(key)) {
        hive.withObject("/secretProperties").putObject(key).put("name", SECRET).put("key", key);
      } else {
        hive.withObject("/properties").put(key, value);
      }
    });
    return hive.toString();
  }

  public Map<String, String> environment() {
    return SpecRules.secretsIn(settings).stream()
        .collect(Collectors.toMap(key -> new SecretKeyRef(SECRET, key).variable(), settings::get));
  }
}
