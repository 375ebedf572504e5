package io.hiveingestion.operator.watch;

import io.hiveingestion.crds.HiveIngestion;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.IndexerResourceCache;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Wakes a resource when an older one has claimed its table, or has let it go. */
public final class ClaimPoller extends Poller {
  private static final String BY_TABLE = "table";

  /** Whom each resource was last told to wait for. */
  private final Map<ResourceID, Optional<ResourceID>> told = new ConcurrentHashMap<>();

  private final IndexerResourceCache<HiveIngestion> ingestions;

  public ClaimPoller(Duration interval, IndexerResourceCache<HiveIngestion> ingestions) {
    super("claims", interval);
    this.ingestions = ingestions;
    ingestions.addIndexer(BY_TABLE, ingestion -> List.of(Claim.table(ingestion)));
  }

  /** The older resource that has this one's table. */
  public Optional<ResourceID> holderOfTheTable(HiveIngestion ingestion) {
    Optional<ResourceID> holder = holder(ingestion);
    told.put(ResourceID.fromResource(ingestion), holder);
    return holder;
  }

  @Override
  void poll() {
    told.forEach((id, holder) -> {
      Optional<HiveIngestion> ingestion = ingestions.get(id);
      boolean outdated = ingestion.isEmpty() || !holder(ingestion.get()).equals(holder);
      if (outdated && told.remove(id, holder)) {
        wake(id);
      }
    });
  }

  private Optional<ResourceID> holder(HiveIngestion ingestion) {
    return new Claim(ingestion)
        .holderAmong(ingestions.byIndex(BY_TABLE, Claim.table(ingestion)))
        .map(ResourceID::fromResource);
  }
}
