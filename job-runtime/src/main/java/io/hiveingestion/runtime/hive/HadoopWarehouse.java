package io.hiveingestion.runtime.hive;

import static java.util.Objects.requireNonNullElse;

import com.google.common.util.concurrent.Uninterruptibles;
import io.hiveingestion.crds.spec.HiveSpec;
import io.hiveingestion.crds.status.Failure;
import io.hiveingestion.runtime.IngestionException;
import java.time.Duration;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * The warehouse that {@code spec.hive} names. In a pod a local disk is refused, as it ends with the
 * pod.
 */
public record HadoopWarehouse(HiveSpec spec, boolean inPod, Duration readerGrace)
    implements Warehouse {
  public HadoopWarehouse(HiveSpec spec, boolean inPod) {
    this(spec, inPod, Duration.ofSeconds(10));
  }

  @Override
  public void awaitReaders() {
    Uninterruptibles.sleepUninterruptibly(readerGrace);
  }

  @Override
  public Metastore metastore() {
    return new ThriftMetastore(HiveSettings.of(spec));
  }

  @Override
  public Storage storage(Path location) {
    String scheme = requireNonNullElse(location.toUri().getScheme(), "");
    if (scheme.equals("file") && !inPod) {
      return new LocalStorage();
    }
    if (scheme.equals("hdfs") || scheme.equals("viewfs")) {
      return new HdfsStorage(client(location));
    }
    if (scheme.equals("s3a")) {
      return new S3Storage(client(location));
    }
    throw IngestionException.of(
        Failure.Reason.TABLE_MISMATCH,
        "%s is %s. Use a folder on hdfs:// or s3a://, as with spec.sink.location."
            .formatted(
                location,
                scheme.equals("file")
                    ? "on a pod's own disk, which ends with the pod"
                    : "on a storage that is not supported"));
  }

  private FileSystem client(Path location) {
    return StorageCall.on(location, () -> location.getFileSystem(hadoop()));
  }

  @Override
  public Configuration hadoop() {
    HiveSettings settings = HiveSettings.of(spec);
    settings.logIn();
    return settings.hadoop();
  }
}
