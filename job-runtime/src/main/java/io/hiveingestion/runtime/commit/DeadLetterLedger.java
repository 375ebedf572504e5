package io.hiveingestion.runtime.commit;

import io.hiveingestion.crds.status.Retry;
import io.hiveingestion.runtime.source.Positions;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What has left the dead-letter table.
 *
 * @param retries the ids of those that are done
 */
public record DeadLetterLedger(
    Set<String> retries,
    @Nullable Retry lastRetry,
    long recovered,
    long expired,
    List<Reread> reread)
    implements Serializable {
  public static final DeadLetterLedger NONE = new DeadLetterLedger(Set.of(), null, 0, 0, List.of());

  /**
   * Offsets {@code [from, to)} that were read again while the table had dead letters. A letter
   * among them may have become a row since, or be there twice.
   */
  public record Reread(String topic, int partition, long from, long to) implements Serializable {}

  public DeadLetterLedger plus(Retry retry) {
    Set<String> all = new TreeSet<>(retries);
    all.add(retry.id());
    return new DeadLetterLedger(all, retry, recovered + retry.recovered(), expired, reread);
  }

  public DeadLetterLedger plusExpired(long letters) {
    return new DeadLetterLedger(retries, lastRetry, recovered, expired + letters, reread);
  }

  /**
   * After a reset or a new log, which reads on from {@code from}, where earlier runs may have got
   * to {@code to}.
   */
  public DeadLetterLedger plusReread(Positions from, Positions to) {
    List<Reread> all = new ArrayList<>(reread);
    to.byPartition()
        .forEach((partition, end) -> {
          // Another cluster may hold the same records at any offsets.
          long start = from.clusterId().equals(to.clusterId()) ? from.offset(partition) : 0;
          if (start < end) {
            all.add(new Reread(partition.topic(), partition.partition(), start, end));
          }
        });
    return new DeadLetterLedger(retries, lastRetry, recovered, expired, List.copyOf(all));
  }

  public boolean wasReadAgain(String topic, int partition, long offset) {
    return reread.stream()
        .anyMatch(range ->
            range.topic().equals(topic)
                && range.partition() == partition
                && range.from() <= offset
                && offset < range.to());
  }

  public long removed() {
    return recovered + expired;
  }
}
