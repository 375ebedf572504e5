package io.hiveingestion.runtime.commit;

import io.hiveingestion.crds.spec.TableName;
import io.hiveingestion.runtime.commit.time.Timeline;
import io.hiveingestion.runtime.source.Positions;
import java.io.Serializable;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * How far a table's topics have been read, and the partitions that still have work to be done.
 *
 * @param resets the ids of those that have been applied
 */
public record StreamState(
    String subscription,
    Set<String> resets,
    Positions positions,
    Ledger ledger,
    Timeline timeline,
    List<OpenPartition> open,
    List<RetiredFolder> retired)
    implements Serializable {
  public StreamState at(Positions moved, Ledger counted, Timeline advanced) {
    return new StreamState(subscription, resets, moved, counted, advanced, open, retired);
  }

  public StreamState with(Collection<OpenPartition> nowOpen, List<RetiredFolder> nowRetired) {
    return new StreamState(
        subscription, resets, positions, ledger, timeline, List.copyOf(nowOpen), nowRetired);
  }

  StreamState renamed(TableName from, TableName to) {
    UnaryOperator<PartitionId> renamed =
        id -> new PartitionId(id.table().equals(from) ? to : to.deadLetters(), id.partition());
    return with(
        open.stream().map(partition -> partition.as(renamed.apply(partition.id()))).toList(),
        retired.stream()
            .map(folder ->
                new RetiredFolder(
                    renamed.apply(folder.id()),
                    folder.files(),
                    folder.otherFiles(),
                    folder.since()))
            .toList());
  }

  /** A copy, to change. */
  public Map<PartitionId, OpenPartition> openById() {
    Map<PartitionId, OpenPartition> byId = new LinkedHashMap<>();
    open.forEach(partition -> byId.put(partition.id(), partition));
    return byId;
  }
}
