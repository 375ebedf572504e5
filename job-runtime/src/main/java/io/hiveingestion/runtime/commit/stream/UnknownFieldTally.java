package io.hiveingestion.runtime.commit.stream;

import com.google.common.collect.Lists;
import io.hiveingestion.crds.status.Progress;
import io.hiveingestion.crds.status.UnknownFields;
import io.hiveingestion.runtime.transform.FieldSample;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Adds up the writers' samples of unknown fields, for one attempt. */
final class UnknownFieldTally {
  /** Keys that are really data, such as ids, never end. The oldest are forgotten. */
  private static final int MOST_REMEMBERED = 5_000;

  private final Map<String, UnknownFields.Field> oldestFirst = new LinkedHashMap<>();
  private long sampled;

  void add(FieldSample sample, long now) {
    sampled += sample.records();
    String since = Progress.shown(Instant.ofEpochMilli(now));
    sample
        .unknown()
        .forEach((name, records) ->
            oldestFirst.merge(
                name,
                new UnknownFields.Field(name, records, since),
                (known, again) ->
                    new UnknownFields.Field(name, known.records() + records, known.since())));
    while (oldestFirst.size() > MOST_REMEMBERED) {
      oldestFirst.remove(oldestFirst.keySet().iterator().next());
    }
  }

  @Nullable UnknownFields shown() {
    List<UnknownFields.Field> latestFirst = Lists.reverse(List.copyOf(oldestFirst.values()));
    return latestFirst.isEmpty()
        ? null
        : new UnknownFields(sampled, latestFirst.stream().limit(UnknownFields.MOST_SHOWN).toList());
  }
}
