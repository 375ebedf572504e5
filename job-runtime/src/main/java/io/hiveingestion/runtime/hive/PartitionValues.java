package io.hiveingestion.runtime.hive;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hiveingestion.runtime.row.Rejection;
import java.io.Serializable;
import java.util.List;
import org.apache.hadoop.hive.metastore.utils.FileUtils;

/**
 * A partition's values as the metastore keeps them, outermost first. None for a table without
 * partitions.
 */
public record PartitionValues(List<String> values) implements Serializable {
  public static final String NULL = "__HIVE_DEFAULT_PARTITION__";
  public static final int LONGEST_FOLDER_NAME = 255;
  private static final int LONGEST_NAME = 767;

  /** The partition's name in the metastore, which is also its folder within the table's. */
  public String name(List<String> keys) {
    return FileUtils.makePartName(keys, values);
  }

  /**
   * Refuses values that the storage or the metastore's database would refuse, or confuse with
   * others.
   */
  public void checkStorable(List<String> keys) {
    for (int i = 0; i < keys.size(); i++) {
      String value = values.get(i);
      if (FileUtils.makePartName(List.of(keys.get(i)), List.of(value)).getBytes(UTF_8).length
          > LONGEST_FOLDER_NAME) {
        throw tooLong().in(keys.get(i));
      }
      if (value.endsWith(" ") || value.contains("\0")) {
        throw new Rejection(
                Rejection.Code.BAD_PARTITION_VALUE,
                "ends in a space or holds a NUL, which the metastore cannot keep in a partition's value. Clean it in spec.select, as with TRIM.")
            .in(keys.get(i));
      }
    }
    if (name(keys).getBytes(UTF_8).length > LONGEST_NAME) {
      throw tooLong().in(String.join("/", keys));
    }
  }

  public static Rejection tooLong() {
    return new Rejection(
        Rejection.Code.BAD_PARTITION_VALUE,
        "is too long for a partition: a folder's name holds %d bytes, and all together %d. Shorten it in spec.select, as with LEFT."
            .formatted(LONGEST_FOLDER_NAME, LONGEST_NAME));
  }
}
