package io.hiveingestion.crds.spec;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;
import java.io.Serializable;

public record UnnestSpec(
    @Required @JsonPropertyDescription("A source column whose type is an ARRAY.") String column,
    @Required @JsonPropertyDescription("The name of the element in expressions, such as item.")
        String as)
    implements Serializable {}
