package io.hiveingestion.runtime.hive;

import io.hiveingestion.crds.JobPods;
import io.hiveingestion.crds.check.InvalidSpecException;
import io.hiveingestion.crds.check.Problems;
import io.hiveingestion.crds.spec.HiveSpec;
import io.hiveingestion.crds.spec.KerberosSpec;
import io.hiveingestion.crds.spec.SecretValues;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** What {@code spec.hive} comes to, with the files of its folder or ConfigMap read. */
public record HiveSettings(
    String metastoreUri, Map<String, String> properties, @Nullable KerberosSpec kerberos) {
  private static final String AUTHENTICATION = "hadoop.security.authentication";
  private static final String SASL = "hive.metastore.sasl.enabled";

  private static final Map<String, String> DEFAULTS =
      Map.of(
          // A job that is told to stop commits once more, while Hadoop would close its clients.
          "fs.automatic.close", "false",
          // Hadoop would try a dead NameNode for a quarter of an hour. The job retries too, and
          // says why.
          "ipc.client.connect.timeout", "5000",
          "ipc.client.connect.max.retries", "2",
          "ipc.client.connect.max.retries.on.timeouts", "2",
          // Uploads wait in memory, 4 parts of 16 MB at most, and not on a pod's small disk.
          "fs.s3a.fast.upload.buffer", "array",
          "fs.s3a.multipart.size", "16M",
          // The default reads ahead into a cache of up to 2 GB, whatever the heap.
          "fs.s3a.input.stream.type", "classic",
          // SeaweedFS refuses to copy a file of several parts on the condition of its ETag.
          "fs.s3a.change.detection.mode", "client",
          // Hive 3 counts days as ISO 8601 does, where ORC would give it Julian ones.
          "orc.proleptic.gregorian", "true");

  /** The files are read once, so that all parts of a job agree. */
  private static final Map<HiveSpec, HiveSettings> KNOWN = new ConcurrentHashMap<>();

  public static HiveSettings of(HiveSpec spec) {
    return KNOWN.computeIfAbsent(spec, HiveSettings::read);
  }

  /** Call it before a client is made. With Kerberos, it throws unless there is a ticket. */
  void logIn() {
    HadoopUser.logIn(kerberos, properties);
  }

  Configuration hadoop() {
    return hadoop(properties);
  }

  static Configuration hadoop(Map<String, String> properties) {
    Configuration configuration = new Configuration();
    properties.forEach(configuration::set);
    return configuration;
  }

  boolean metastoreHasSasl() {
    // Since Hive 3 the setting has a second name, which wins.
    String value = properties.getOrDefault("metastore.sasl.enabled", properties.get(SASL));
    return value != null && Boolean.parseBoolean(value.strip());
  }

  private static HiveSettings read(HiveSpec spec) {
    requireSecrets(spec);
    Map<String, String> properties = new HashMap<>(DEFAULTS);
    KerberosSpec kerberos = spec.kerberos();
    if (kerberos != null) {
      properties.putAll(defaultsWith(kerberos));
    }
    properties.putAll(spec.properties());
    boolean mounted = spec.configMapRef() != null;
    String field = mounted ? "spec.hive.configMapRef" : "spec.hive.configDir";
    String folder = mounted ? JobPods.HIVE_CONFIG_FOLDER : spec.configDir();
    if (folder != null) {
      Path path = new Path(folder);
      if (path.toUri().getScheme() != null) {
        HadoopUser.logIn(kerberos, Map.copyOf(properties));
      }
      properties.putAll(SiteFiles.read(path, field, hadoop(properties)));
      properties.putAll(spec.properties());
    }
    String uri =
        Stream.of(
                spec.metastoreUri(),
                properties.get("hive.metastore.uris"),
                properties.get("metastore.thrift.uris"))
            .filter(given -> given != null && !given.isBlank())
            .findFirst()
            .orElseThrow(() ->
                new InvalidSpecException(
                    field,
                    "has no hive-site.xml that sets hive.metastore.uris. Check the folder, or set spec.hive.metastoreUri."));
    HiveSettings settings = new HiveSettings(uri.replaceAll("\\s", ""), properties, kerberos);
    if (kerberos == null && settings.askForKerberos()) {
      throw new InvalidSpecException(
          KerberosSpec.PATH,
          "is missing, and %s or %s asks for Kerberos. Add it, with principal, keytab and krb5Conf."
              .formatted(AUTHENTICATION, SASL));
    }
    return settings;
  }

  /** Hadoop would take the placeholder of a missing one for its value. */
  private static void requireSecrets(HiveSpec spec) {
    Problems problems = new Problems();
    problems.attemptEach(spec.secrets(), SecretValues::of);
    problems.throwIfAny();
  }

  private boolean askForKerberos() {
    return metastoreHasSasl()
        || properties.getOrDefault(AUTHENTICATION, "").strip().equalsIgnoreCase("kerberos");
  }

  private static Map<String, String> defaultsWith(KerberosSpec kerberos) {
    return Map.of(
        AUTHENTICATION,
        "kerberos",
        SASL,
        "true",
        "hive.metastore.kerberos.principal",
        "hive/_HOST@" + kerberos.realm(),
        "dfs.namenode.kerberos.principal",
        "hdfs/_HOST@" + kerberos.realm(),
        // Hadoop's own rule knows only users of the default realm.
        "hadoop.security.auth_to_local",
        "RULE:[1:$1] RULE:[2:$1]",
        // It would pause for up to 5 s before each of five more tries with the same ticket.
        "ipc.client.connect.max.retries.on.sasl",
        "1",
        // Hive's input formats fetch a delegation token, and must name someone who may renew it.
        "yarn.resourcemanager.principal",
        kerberos.principal());
  }
}
