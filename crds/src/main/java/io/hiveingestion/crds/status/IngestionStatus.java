package io.hiveingestion.crds.status;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.kubernetes.api.model.Condition;
import java.util.List;
import org.jspecify.annotations.Nullable;

@JsonInclude(JsonInclude.Include.NON_NULL)
public record IngestionStatus(
    @JsonPropertyDescription("The generation of the spec that this status is about.")
        long observedGeneration,
    @JsonPropertyDescription("The state in a word. The Ready condition gives the cause.")
        Phase phase,
    @JsonPropertyDescription(
            "Ready is true while a stream is committing or caught up, once a batch job has succeeded, and for a schedule unless it is in trouble. LastRunSucceeded keeps how the last batch run ended.")
        List<Condition> conditions,
    @JsonPropertyDescription("How far the table has got, as the job last reported it.")
        @Nullable Progress progress) {

  public enum Phase {
    @JsonProperty("Pending")
    PENDING,
    @JsonProperty("Running")
    RUNNING,
    @JsonProperty("Degraded")
    DEGRADED,
    @JsonProperty("Succeeded")
    SUCCEEDED,
    @JsonProperty("Failed")
    FAILED
  }
}
