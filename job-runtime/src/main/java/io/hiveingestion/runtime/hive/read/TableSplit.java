package io.hiveingestion.runtime.hive.read;

import io.hiveingestion.runtime.hive.FileLayout;
import io.hiveingestion.runtime.hive.PartitionValues;
import java.io.Serializable;

/**
 * The rows that start in {@code length} bytes of a file. Two are equal only while the file is
 * unchanged: {@code modified} is its time of modification, in epoch milliseconds.
 */
public record TableSplit(
    String path,
    long start,
    long length,
    long modified,
    PartitionValues partition,
    FileLayout layout)
    implements Serializable {}
