package io.hiveingestion.runtime.commit;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hiveingestion.crds.status.Failure;
import io.hiveingestion.runtime.IngestionException;
import io.hiveingestion.runtime.commit.time.Timeline;
import io.hiveingestion.runtime.source.Positions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;

/** An entry as JSON. It reads each format that a release has written. */
final class EntryFormat {
  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
          .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
          .build();

  private EntryFormat() {}

  static byte[] write(Entry entry) {
    try {
      return JSON.writeValueAsBytes(entry);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Entry read(byte[] content, Path file) {
    try {
      ObjectNode entry = JSON.readValue(content, ObjectNode.class);
      int version = entry.path("version").asInt();
      if (version > Entry.VERSION) {
        throw IngestionException.of(
            Failure.Reason.LOG_UNUSABLE,
            "The commit log's entry %s is in the format of a newer release. Run that release."
                .formatted(file));
      }
      if (version == 1) {
        upgradeFirstFormat(entry);
      }
      return JSON.treeToValue(entry, Entry.class);
    } catch (IOException e) {
      throw IngestionException.of(
              Failure.Reason.LOG_UNUSABLE,
              "The commit log's entry %s is damaged (%s). Put it back as it was."
                  .formatted(file, IngestionException.describe(e)))
          .causedBy(e);
    }
  }

  /**
   * It finished no partition, renamed no file, and did not tell skipped offsets from empty ones.
   */
  private static void upgradeFirstFormat(ObjectNode entry) {
    entry.putArray("markers");
    entry.putArray("removals");
    entry.withObject("/state").set("deadLetters", JSON.valueToTree(DeadLetterLedger.NONE));
    entry
        .findValues("counts")
        .forEach(counts -> {
          if (counts.has("records") && counts instanceof ObjectNode fields) {
            fields.put("late", 0);
          }
        });
    entry
        .path("files")
        .forEach(move ->
            ((ObjectNode) move).put("name", move.at("/file/name").asText()).put("hidden", false));
    if (entry.at("/state/stream") instanceof ObjectNode stream) {
      long offsets = 0;
      for (JsonNode topic : stream.at("/positions/topics")) {
        ObjectNode places = ((ObjectNode) topic).putObject("partitions");
        for (Map.Entry<String, JsonNode> offset :
            ((ObjectNode) topic).remove("offsets").properties()) {
          places.set(
              offset.getKey(),
              JSON.valueToTree(new Positions.Place(offset.getValue().asLong(), null)));
          offsets += offset.getValue().asLong();
        }
      }
      long records = entry.at("/state/counts/records").asLong();
      long lost = entry.at("/state/counts/lost").asLong();
      stream.set(
          "ledger", JSON.valueToTree(new Ledger(offsets - records - lost, records, 0, lost, null)));
      stream.set(
          "timeline",
          JSON.<ObjectNode>valueToTree(Timeline.NONE)
              .set("completeThrough", stream.remove("completeThrough")));
      List.of("resets", "open", "retired").forEach(stream::putArray);
    }
  }
}
