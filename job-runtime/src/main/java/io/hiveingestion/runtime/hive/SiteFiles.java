package io.hiveingestion.runtime.hive;

import io.hiveingestion.crds.check.InvalidSpecException;
import io.hiveingestion.crds.check.SpecRules;
import io.hiveingestion.runtime.IngestionException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** The settings in a folder of Hadoop's and Hive's XML files. */
final class SiteFiles {
  private static final List<String> FILES =
      List.of("core-site.xml", "hdfs-site.xml", "hive-site.xml");

  private SiteFiles() {}

  /** The field is the one that names the folder. */
  static Map<String, String> read(Path folder, String field, Configuration access) {
    Configuration site = new Configuration(false);
    StorageCall.on(
        folder,
        () -> {
          FileSystem storage =
              folder.toUri().getScheme() == null
                  ? FileSystem.getLocal(access)
                  : folder.getFileSystem(access);
          if (!storage.exists(folder)) {
            throw new InvalidSpecException(
                field,
                "'%s' is not there. Check the path. In a pod, use configMapRef or a URI on HDFS; elsewhere, configDir."
                    .formatted(folder));
          }
          for (String name : FILES) {
            if (storage.exists(new Path(folder, name))) {
              site.addResource(storage.open(new Path(folder, name)), name, true);
            }
          }
          return site;
        });
    Map<String, String> found = new HashMap<>();
    try {
      site.forEach(property -> found.put(property.getKey(), property.getValue()));
    } catch (RuntimeException e) {
      throw new InvalidSpecException(
          field,
          "holds a file that is not Hadoop's XML (%s). Correct it."
              .formatted(IngestionException.deepestMessage(e)));
    }
    // Such as the password of the metastore's own database, which no client needs and Flink would
    // show.
    found.keySet().removeAll(SpecRules.secretsIn(found));
    return found;
  }
}
