package io.hiveingestion.runtime.hive;

import io.hiveingestion.crds.spec.TableName;
import java.io.Serializable;
import org.apache.flink.table.types.logical.RowType;

/**
 * A table as the metastore has it, ready to be written: its files hold {@code columns}, in this
 * order.
 */
public record SinkTable(TableName name, String location, RowType columns, FileLayout layout)
    implements Serializable {}
