package io.hiveingestion.runtime.commit;

import io.hiveingestion.crds.status.Counts;
import io.hiveingestion.runtime.write.StagedFile;
import java.io.Serializable;
import java.util.List;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** What a writer staged between two checkpoints, and the offsets that it covers. */
public record Report(long epoch, List<Range> ranges, List<StagedFile> files, Counts counts)
    implements Serializable {
  /**
   * The offsets {@code [from, to)}, and the median event time of their latest records, if any had
   * one.
   */
  public record Range(TopicPartition partition, long from, long to, @Nullable Long eventTime)
      implements Serializable {}
}
