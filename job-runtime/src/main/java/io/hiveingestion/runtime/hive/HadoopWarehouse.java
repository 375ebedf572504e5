package io.hiveingestion.runtime.hive;

import static java.util.Objects.requireNonNullElse;

import io.hiveingestion.crds.spec.HiveSpec;
import io.hiveingestion.crds.status.Failure;
import io.hiveingestion.runtime.IngestionException;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * The warehouse that {@code spec.hive} names. In a pod a local disk is refused, as it ends with the
 * pod.
 */
public record HadoopWarehouse(HiveSpec spec, boolean inPod) implements Warehouse {
  /**
   * Hadoop would try a dead NameNode for a quarter of an hour. The job retries too, and says why.
   */
  private static final Map<String, String> QUICK_TO_FAIL =
      Map.of(
          "ipc.client.connect.timeout", "5000",
          "ipc.client.connect.max.retries", "2",
          "ipc.client.connect.max.retries.on.timeouts", "2");

  @Override
  public Metastore metastore() {
    return new ThriftMetastore(spec.metastoreUri());
  }

  @Override
  public Storage storage(Path location) {
    String scheme = requireNonNullElse(location.toUri().getScheme(), "");
    if (scheme.equals("file") && !inPod) {
      return new LocalStorage();
    }
    if (scheme.equals("hdfs") || scheme.equals("viewfs")) {
      return new HdfsStorage(StorageCall.on(location, () -> location.getFileSystem(hadoop())));
    }
    throw IngestionException.of(
        Failure.Reason.TABLE_MISMATCH,
        "%s is %s. Use a folder on HDFS, as with spec.sink.location."
            .formatted(
                location,
                scheme.equals("file")
                    ? "on a pod's own disk, which ends with the pod"
                    : "on a storage that is not supported"));
  }

  @Override
  public Configuration hadoop() {
    Configuration configuration = new Configuration();
    hadoopSettings(spec).forEach(configuration::set);
    return configuration;
  }

  public static Map<String, String> hadoopSettings(HiveSpec spec) {
    Map<String, String> settings = new HashMap<>(QUICK_TO_FAIL);
    settings.putAll(spec.properties());
    return settings;
  }
}
