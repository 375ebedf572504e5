package io.hiveingestion.runtime.hive;

import io.hiveingestion.crds.spec.HiveSpec;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.JobManagerOptions;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.configuration.SecurityOptions;
import org.apache.flink.configuration.TaskManagerOptions;

/** What every use of Flink here has in common. */
public final class FlinkSettings {
  private static final String LOOPBACK = "127.0.0.1";

  private FlinkSettings() {}

  /** Also chooses Hadoop's user, before Flink can log in another. */
  public static Configuration forHadoop(HiveSpec hive) {
    HiveSettings hadoop = HiveSettings.of(hive);
    HadoopUser.choose(hadoop.kerberos(), hadoop.properties());
    // Hadoop keeps the class loader of the task that first used it, and needs it again at exit.
    Configuration settings = new Configuration().set(CoreOptions.CHECK_LEAKED_CLASSLOADER, false);
    // Flink would insist on a plugin of its own for S3.
    settings.set(CoreOptions.ALLOWED_FALLBACK_FILESYSTEMS, "s3a");
    // Every process logs in by itself, and Flink would swap that login for one from a cache.
    settings.set(SecurityOptions.DELEGATION_TOKENS_ENABLED, false);
    settings.set(SecurityOptions.KERBEROS_LOGIN_USETICKETCACHE, false);
    hadoop.properties().forEach((key, value) -> settings.setString("flink.hadoop." + key, value));
    return settings;
  }

  /** For a cluster inside one process, which nothing else need reach. */
  public static Configuration onLoopback(Configuration settings) {
    return settings
        .set(ClosedRest.CLOSED, true)
        .set(RestOptions.BIND_ADDRESS, LOOPBACK)
        .set(RestOptions.BIND_PORT, "0")
        .set(JobManagerOptions.BIND_HOST, LOOPBACK)
        .set(TaskManagerOptions.BIND_HOST, LOOPBACK);
  }

  /** Flink takes a fixed offset only in the form GMT+08:00. */
  public static ZoneId zone(ZoneId zone) {
    return zone.normalized() instanceof ZoneOffset offset ? ZoneId.ofOffset("GMT", offset) : zone;
  }
}
