package io.hiveingestion.runtime.job;

import static org.assertj.core.api.Assertions.assertThat;

import io.hiveingestion.runtime.source.Positions;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/**
 * A table whose log is in format 1, and whose job died between its last entry and the publishing.
 */
class FirstFormatTest extends HourlyTable {
  private static final String FILE = "part-38cd134e-0bea-4b7b-a7a5-73de67ce97f3.snappy.parquet";
  private static final String ENTRY =
      """
      {
        "version" : 1,
        "number" : 30,
        "writer" : {"resource" : "test", "launch" : "576b8d18-bab9-47f9-b2ea-096491feb4c1", "attempt" : 0, "epoch" : 20},
        "state" : {
          "table" : {
            "name" : {"database" : "tests", "table" : "TOPIC"},
            "serde" : "org.apache.hadoop.hive.ql.io.parquet.serde.ParquetHiveSerDe",
            "columns" : {"counts" : "int", "id" : "int", "ts" : "timestamp"},
            "keys" : [ "dt", "hr" ]
          },
          "counts" : {"records" : 2, "rows" : 2, "filtered" : 0, "control" : 0, "deadLetters" : 0, "lost" : 0, "nulledPartitionValues" : 0},
          "timeZone" : "UTC",
          "lastCommit" : 1741515060000,
          "stream" : {
            "subscription" : "[TOPIC]",
            "positions" : {"clusterId" : "CLUSTER", "topics" : {"TOPIC" : {"id" : "UUID", "offsets" : {"0" : 2}}}},
            "completeThrough" : 1741514940000
          },
          "runs" : {
            "test" : {
              "id" : "1",
              "counts" : {"records" : 0, "rows" : 0, "filtered" : 0, "control" : 0, "deadLetters" : 0, "lost" : 0, "nulledPartitionValues" : 0}
            }
          }
        },
        "files" : [ {
          "file" : {"name" : "FILE", "table" : {"database" : "tests", "table" : "TOPIC"}, "partition" : {"values" : [ "2025-03-09", "10" ]}, "rows" : 2},
          "folder" : "FOLDER"
        } ],
        "swaps" : [ ]
      }
      """;

  @Test
  void itGoesOnWhereItStood() throws Exception {
    ingestion.spec.with("sink.compaction", "false");
    Positions positions = startAt("12:00").ingest(records("10:10", "10:10")).stream().positions();
    Path staging = Files.createDirectory(ingestion.folder().resolve(".ingestion/staging/20"));
    Files.move(dataFiles(folder(10)).getFirst(), staging.resolve(FILE));
    Files.createFile(staging.resolve("30.pending"));
    drop(10);
    Files.writeString(
        ingestion.folder().resolve(".ingestion/log/00000000000000000030.json"),
        ENTRY
            .replace("TOPIC", ingestion.topic)
            .replace("FILE", FILE)
            .replace("FOLDER", "file:" + folder(10))
            .replace("CLUSTER", positions.clusterId())
            .replace("UUID", positions.topics().get(ingestion.topic).id()));
    ingestion.spec.with("sink.compaction", "true");

    assertThat(startAt("12:00").progress().completeThrough()).isEqualTo(at("10:09").toString());
    job.ingest(records("10:20")).ingest(records("11:30"));

    assertEachRowOnce();
    assertThat(isFinished(10)).isTrue();
    assertThat(dataFiles(folder(10))).hasSize(2).contains(folder(10).resolve(FILE));
    assertThat(job.progress().counts().rows()).isEqualTo(4);
    assertThat(ingestion.audit().problems()).isEmpty();
  }
}
