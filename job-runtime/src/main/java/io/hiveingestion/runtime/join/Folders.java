package io.hiveingestion.runtime.join;

import io.hiveingestion.crds.status.Failure;
import io.hiveingestion.runtime.IngestionException;
import io.hiveingestion.runtime.hive.Metastore;
import io.hiveingestion.runtime.hive.PartitionValues;
import io.hiveingestion.runtime.hive.TableDefinition;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.Table;

/**
 * What a table's folders show of a writer at work.
 *
 * @param modified when a file last came or went, for each partition
 * @param staging whether Hive or Spark has a staging folder there, which may also be left over
 */
record Folders(Map<PartitionValues, Instant> modified, boolean staging) {
  private static final Pattern STAGING =
      Pattern.compile("_temporary|\\.(hive|spark)-staging.*|_tmp\\..*|\\.staging_.*");

  static Folders of(DimensionSpec spec, List<PartitionValues> partitions) {
    Map<PartitionValues, Path> folders = new HashMap<>();
    Path root;
    try (Metastore metastore = spec.warehouse().metastore()) {
      Table table = metastore.existingTable(spec.table());
      root = new Path(table.getSd().getLocation());
      List<String> keys = TableDefinition.keys(table);
      if (keys.isEmpty()) {
        folders.put(new PartitionValues(List.of()), root);
      } else {
        List<String> names = partitions.stream().map(values -> values.name(keys)).toList();
        for (Partition partition : metastore.partitions(spec.table(), names)) {
          folders.put(
              new PartitionValues(partition.getValues()),
              new Path(partition.getSd().getLocation()));
        }
      }
    }
    Configuration hadoop = spec.warehouse().hadoop();
    try {
      Map<PartitionValues, Instant> modified = new HashMap<>();
      boolean staging = hasStaging(root, hadoop);
      for (Map.Entry<PartitionValues, Path> folder : folders.entrySet()) {
        modified.put(folder.getKey(), modified(folder.getValue(), hadoop));
        staging |= hasStaging(folder.getValue(), hadoop);
      }
      return new Folders(modified, staging);
    } catch (IOException e) {
      throw IngestionException.of(
              Failure.Reason.STORAGE_UNAVAILABLE,
              "The folders of %s could not be listed (%s). Check that the storage is up, and that this user may read there."
                  .formatted(spec.table(), IngestionException.describe(e)))
          .causedBy(e);
    }
  }

  /** The deletion of a folder shows in the one that held it. */
  private static Instant modified(Path folder, Configuration hadoop) throws IOException {
    try {
      return Instant.ofEpochMilli(
          folder.getFileSystem(hadoop).getFileStatus(folder).getModificationTime());
    } catch (FileNotFoundException e) {
      return folder.isRoot() ? Instant.EPOCH : modified(folder.getParent(), hadoop);
    }
  }

  private static boolean hasStaging(Path folder, Configuration hadoop) throws IOException {
    FileSystem storage = folder.getFileSystem(hadoop);
    try {
      return Stream.of(storage.listStatus(folder))
          .anyMatch(child -> STAGING.matcher(child.getPath().getName()).matches());
    } catch (FileNotFoundException e) {
      return false;
    }
  }
}
