package io.hiveingestion.crds.spec;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

public record PartitionSpec(
    @Required
        @JsonPropertyDescription(
            "The partition column's name. Without timeFormat, the selected column whose value it takes.")
        String name,
    @JsonPropertyDescription(
            "Formats the event time, such as yyyy-MM-dd or HH. Together, the formats must run unbroken from the year down.")
        @Nullable String timeFormat)
    implements Serializable {}
