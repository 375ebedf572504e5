package io.hiveingestion.runtime.commit;

import io.hiveingestion.crds.status.Counts;
import io.hiveingestion.runtime.source.Positions;
import io.hiveingestion.runtime.write.StagedFile;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One commit, as the log stores it in JSON. The last entry alone says where the table stands. A
 * change to these records is a change of the stored format.
 */
public record Entry(int version, long number, Writer writer, State state, List<Move> files)
    implements Serializable {
  static final int VERSION = 1;

  /**
   * One attempt of one launch of a resource. Its epoch is the number of the entry by which it took
   * over.
   */
  public record Writer(String resource, String launch, int attempt, long epoch)
      implements Serializable {}

  /** What has been read, and what became of it. Times are epoch milliseconds. */
  public record State(
      String subscription,
      Positions positions,
      Counts counts,
      @Nullable String timeZone,
      @Nullable Long lastCommit,
      @Nullable Long completeThrough)
      implements Serializable {}

  /** A file in the writer's staging folder, and the folder that it goes to. */
  public record Move(StagedFile file, String folder) implements Serializable {}
}
