package io.hiveingestion.crds.status;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

@JsonInclude(JsonInclude.Include.NON_NULL)
public record Progress(
    @JsonPropertyDescription("Offsets that Kafka holds beyond the last commit.") long lag,
    @JsonPropertyDescription("When records were last committed.") @Nullable String lastCommit,
    @JsonPropertyDescription(
            "Every record before this time is committed, but for those later than maxDelay.")
        @Nullable String completeThrough,
    @JsonPropertyDescription("What has become of all records since the table's first commit.")
        Counts counts)
    implements Serializable {

  private static final ObjectMapper JSON =
      new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

  public static Progress fromJson(String json) throws JsonProcessingException {
    return JSON.readValue(json, Progress.class);
  }

  public String toJson() {
    return JSON.valueToTree(this).toString();
  }
}
