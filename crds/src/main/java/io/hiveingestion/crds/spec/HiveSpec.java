package io.hiveingestion.crds.spec;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.ValidationRule;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@ValidationRule(
    value = "has(self.metastoreUri) || has(self.configDir) || has(self.configMapRef)",
    fieldPath = ".metastoreUri",
    message = HiveSpec.NO_METASTORE)
@ValidationRule(
    value = "!has(self.configDir) || !has(self.configMapRef)",
    fieldPath = ".configMapRef",
    message = HiveSpec.TWO_FOLDERS)
public record HiveSpec(
    @ValidationRule(
            value =
                "self.trim()"
                    + Forms.MATCHES
                    + Forms.METASTORE
                    + "(\\s*,\\s*"
                    + Forms.METASTORE
                    + ")*"
                    + Forms.END,
            message =
                "is not an address. Write it like thrift://metastore:9083, with commas between several.")
        @JsonPropertyDescription(
            "The metastore, as thrift://host:port. Several, separated by commas, are tried in order. Default: the one in hive-site.xml.")
        @Nullable String metastoreUri,
    @JsonPropertyDescription(
            "A folder with hive-site.xml, and perhaps core-site.xml and hdfs-site.xml: a local path, or a URI on HDFS.")
        @Nullable String configDir,
    @JsonPropertyDescription(
            "A ConfigMap with those files, instead of configDir. A change replaces the pods.")
        @Nullable LocalRef configMapRef,
    @JsonPropertyDescription(
            "Logs in to HDFS and the metastore from a keytab, and to Kafka if its sasl.mechanism is GSSAPI. A changed Secret replaces the pods.")
        @Nullable KerberosSpec kerberos,
    @JsonProperty("properties")
        @ValidationRule(
            value = Forms.HAS_NO_SECRET,
            message = Forms.A_SECRET + Forms.USE_SECRET_PROPERTIES)
        @JsonPropertyDescription(
            "Hadoop settings, as in core-site.xml and hdfs-site.xml. They win over those in the files. Secrets are refused.")
        Map<String, String> plainProperties,
    @JsonPropertyDescription(
            "Hadoop settings whose values are in Secrets. A changed value replaces the pods.")
        Map<String, SecretKeyRef> secretProperties)
    implements Serializable {

  public static final String NO_METASTORE =
      "is missing. Add it, as thrift://host:9083, or give configDir or configMapRef.";
  public static final String TWO_FOLDERS = "cannot go with configDir. Remove one of the two.";

  public HiveSpec {
    plainProperties = requireNonNullElse(plainProperties, Map.of());
    secretProperties = requireNonNullElse(secretProperties, Map.of());
  }

  public HiveSpec(
      @Nullable String metastoreUri, @Nullable String configDir, Map<String, String> properties) {
    this(metastoreUri, configDir, null, null, properties, Map.of());
  }

  /** All settings. In a pod Hadoop itself looks the secret ones up, so Flink never holds them. */
  public Map<String, String> properties() {
    Map<String, String> all = new HashMap<>(plainProperties);
    secretProperties.forEach((property, secret) ->
        all.put(
            property, SecretValues.inFolder(secret).orElse("${env." + secret.variable() + "}")));
    return all;
  }

  /** The values of Secrets, by the field that names each. */
  public Map<String, SecretKeyRef> secrets() {
    return SecretKeyRef.byField("spec.hive", secretProperties);
  }

  /** Those that are read as files, by the field that names each. */
  public Map<String, SecretKeyRef> secretFiles() {
    return kerberos == null ? Map.of() : kerberos.secretFiles();
  }
}
