package io.hiveingestion.runtime.job;

import static org.assertj.core.api.Assertions.assertThat;

import io.hiveingestion.runtime.Ingestion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.thrift.TException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StatisticsTest extends HourlyTable {
  private static final String[] KEYS = {
    "numRows", "numFiles", "totalSize", "COLUMN_STATS_ACCURATE", "spark.sql.statistics.numRows"
  };

  @ParameterizedTest
  @CsvSource({"parquet, false, commit, 2", "orc, true, finish, 1"})
  void aFinishedPartitionHasItsRowsAndSizeUntilALateRowComes(
      String format, String compaction, String visibility, String files)
      throws TException, IOException {
    ingestion
        .spec
        .with("sink.format", format)
        .with("sink.compaction", compaction)
        .with("sink.visibility", visibility);
    startAt("11:05").ingest(records("10:10", "10:20")).ingest(records("10:30"));

    job.after(IDLE).commit();

    long bytes = 0;
    for (Path file : dataFiles(folder(10))) {
      assertThat(file.toString()).endsWith(format);
      bytes += Files.size(file);
    }
    assertThat(partition(10).getParameters())
        .containsAllEntriesOf(Map.of("numRows", "3", "numFiles", files, "totalSize", "" + bytes))
        .doesNotContainKey("COLUMN_STATS_ACCURATE");

    job.ingest(records("10:40"));

    assertThat(partition(10).getParameters()).doesNotContainKeys(KEYS);
    assertThat(ingestion.audit().problems()).isEmpty();
  }

  @Test
  void anAnalyzedOpenPartitionLosesItsStatisticsAndRowsThatOthersAddedAreNotGuessed()
      throws TException, IOException {
    startAt("11:05").ingest(records("10:10"));
    Partition analyzed = partition(10);
    for (String key : KEYS) {
      analyzed.putToParameters(key, key.startsWith("COLUMN") ? "{\"BASIC_STATS\":\"true\"}" : "1");
    }
    Ingestion.TABLES.client().alter_partition("tests", ingestion.topic, analyzed);

    job.ingest(records("10:20"));
    assertThat(partition(10).getParameters()).doesNotContainKeys(KEYS);

    Files.copy(dataFiles(openFolder(10)).getFirst(), openFolder(10).resolve("theirs"));
    job.after(IDLE).commit();
    assertThat(partition(10).getParameters())
        .containsEntry("numFiles", "2")
        .doesNotContainKey("numRows");
  }
}
