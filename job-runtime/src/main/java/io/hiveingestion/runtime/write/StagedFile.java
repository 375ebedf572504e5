package io.hiveingestion.runtime.write;

import io.hiveingestion.crds.spec.TableName;
import io.hiveingestion.runtime.hive.PartitionValues;
import java.io.Serializable;

/** A finished file in the staging folder, and the partition that it is for. */
public record StagedFile(String name, TableName table, PartitionValues partition, long rows)
    implements Serializable {}
