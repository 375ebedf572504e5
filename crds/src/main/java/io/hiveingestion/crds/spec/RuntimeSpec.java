package io.hiveingestion.crds.spec;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

public record RuntimeSpec(
    @Min(1)
        @Max(1024)
        @JsonPropertyDescription(
            "How many threads read and write. More than there are Kafka partitions gains nothing. Default: 1.")
        Integer parallelism,
    @JsonPropertyDescription(
            "Where Flink keeps its checkpoints, as an hdfs: or file: URI. Default: beside the table's commit log.")
        @Nullable String checkpointDirectory,
    @JsonPropertyDescription(
            "The memory of each pod that reads and writes, such as 4Gi. Half of it is heap. Default: enough for the parallelism and small dimensions.")
        @Nullable String memory)
    implements Serializable {

  @SuppressWarnings("NullAway") // The constructor replaces each null.
  static final RuntimeSpec DEFAULTS = new RuntimeSpec(null, null, null);

  private static final int MOST_SLOTS = 4;

  public RuntimeSpec {
    parallelism = requireNonNullElse(parallelism, 1);
  }

  public int taskManagers() {
    return (parallelism + MOST_SLOTS - 1) / MOST_SLOTS;
  }

  public int slotsPerTaskManager() {
    return (parallelism + taskManagers() - 1) / taskManagers();
  }
}
