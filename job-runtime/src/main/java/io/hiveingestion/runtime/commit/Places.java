package io.hiveingestion.runtime.commit;

import static java.util.Objects.requireNonNull;

import io.hiveingestion.crds.status.Failure;
import io.hiveingestion.runtime.IngestionException;
import io.hiveingestion.runtime.hive.HivePartitions;
import io.hiveingestion.runtime.hive.Metastore;
import io.hiveingestion.runtime.hive.PartitionPlace;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Where some partitions are, from one look at the metastore. */
public final class Places {
  private final Map<PartitionId, PartitionPlace> places = new HashMap<>();

  public Places(Metastore metastore, Stream<PartitionId> partitions) {
    partitions
        .collect(
            Collectors.groupingBy(
                PartitionId::table, Collectors.mapping(PartitionId::partition, Collectors.toSet())))
        .forEach((table, values) ->
            new HivePartitions(metastore, table)
                .places(values)
                .forEach(
                    (partition, place) -> places.put(new PartitionId(table, partition), place)));
  }

  public PartitionPlace of(PartitionId partition) {
    return requireNonNull(places.get(partition));
  }

  /**
   * Throws if the partition has changed since the writers asked. Those of the next attempt make
   * dead letters.
   */
  public PartitionPlace toWrite(PartitionId partition) {
    String objection = of(partition).objection();
    if (objection != null) {
      throw IngestionException.of(Failure.Reason.JOB_ERROR, objection);
    }
    return of(partition);
  }
}
