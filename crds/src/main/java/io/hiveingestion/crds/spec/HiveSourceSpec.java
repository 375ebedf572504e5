package io.hiveingestion.crds.spec;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

public record HiveSourceSpec(
    @JsonPropertyDescription("The table to read, as database.table. Give this or query.")
        @Nullable String table,
    @JsonPropertyDescription(
            "A Flink SQL query over the metastore's tables, which may group, de-duplicate and join.")
        @Nullable String query)
    implements Serializable {}
