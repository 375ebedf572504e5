package io.hiveingestion.crds.spec;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

public record ChangeSpec(
    @JsonPropertyDescription(
            "A Java regular expression that matches the whole of 'table' or 'database.table'. Changes of other tables are skipped. Default: all tables.")
        @Nullable String tablePattern)
    implements Serializable {}
