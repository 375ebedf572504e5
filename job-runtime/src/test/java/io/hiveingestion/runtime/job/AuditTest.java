package io.hiveingestion.runtime.job;

import static org.assertj.core.api.Assertions.assertThat;

import io.hiveingestion.runtime.Ingestion;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AuditTest extends HourlyTable {
  @Test
  void aSoundTableIsAccountedFor() {
    startAt(Instant.now()).ingest(records("10:10")).ingest("oops").ingest(records("11:30"));
    ingestion.send(records("11:40"));

    Ingestion.Audited audit = ingestion.audit();

    assertThat(audit.problems()).isEmpty();
    assertThat(audit.facts())
        .contains(
            ingestion.table + ": 2 partitions, 1 open; 2 files; 2 rows, as the log says",
            ingestion.table + "_dead_letters: 1 partition, 1 open; 1 file; 1 row, as the log says",
            ingestion.topic + "-0: committed to 3; Kafka holds 0 to 4; 1 to read")
        .anyMatch(fact -> fact.startsWith("3 offsets: 3 records; 0 empty"));
  }

  @Test
  void aFileThatLeftAnOpenPartitionIsNamedLongAfterItsEntryIsPruned() throws Exception {
    startAt("13:00");
    IntStream.range(0, 25).forEach(commit -> job.ingest(records("10:10")));
    Path file = dataFiles(openFolder(10)).get(1);
    Files.delete(file);

    assertThat(ingestion.audit().problems())
        .singleElement()
        .asString()
        .contains(file.toString(), "is gone");
  }

  @ParameterizedTest(name = "from hour {0} to hour {1}")
  @CsvSource({"11, 11, copy.parquet", "10, 10, copy.parquet", "11, 10,", "10, 11,"})
  void aFileThatWasAddedTwiceIsNamed(int from, int to, String name) throws Exception {
    startAt("13:00").ingest(records("10:10")).ingest(records("11:30"));
    Path file = dataFiles(from == 10 ? folder(10) : openFolder(11)).getFirst();
    Path copy =
        Files.copy(
            file,
            (to == 10 ? folder(10) : openFolder(11))
                .resolve(name == null ? file.getFileName().toString() : name));

    assertThat(ingestion.audit().problems())
        .isNotEmpty()
        .allMatch(problem -> problem.contains(copy.toString()));
  }

  @Test
  void aFileThatWasReplacedOrCutShortIsFound() throws Exception {
    startAt("13:00").ingest(records("10:10")).ingest(records("10:20", "10:30"));
    List<Path> files = dataFiles(openFolder(10));

    Files.copy(files.get(1), files.getFirst(), StandardCopyOption.REPLACE_EXISTING);
    assertThat(ingestion.audit().problems())
        .anyMatch(problem -> problem.contains("had 3 rows, and now have 4"));

    Files.write(files.getFirst(), new byte[20]);
    assertThat(ingestion.audit().problems())
        .anyMatch(problem -> problem.contains(files.getFirst() + " cannot be read"));
  }

  @Test
  void withoutTimePartitionsTheLatestFilesAreChecked() throws Exception {
    ingestion.spec.with("sink.partitionBy", "[]");
    String[] record = records("10:10");
    startAt("13:00").ingest(record).ingest(record);
    assertThat(ingestion.audit().problems()).as("a record that was sent twice").isEmpty();

    Path file = dataFiles(ingestion.folder()).get(1);
    Files.delete(file);
    assertThat(ingestion.audit().problems()).singleElement().asString().contains(file.toString());
  }

  @Test
  void aMarkerThatIsGoneIsAProblem() throws Exception {
    ingestion.spec.with("sink.compaction", "false");
    startAt("13:00").ingest(records("10:10")).ingest(records("11:30"));
    Files.delete(folder(10).resolve("_SUCCESS"));

    assertThat(ingestion.audit().problems())
        .singleElement()
        .asString()
        .contains(folder(10) + " is not open, and has no _SUCCESS");
  }

  @Test
  void recordsThatKafkaDeletedUncommittedAreAProblem() throws Exception {
    startAt("13:00").ingest(records("10:10"));
    ingestion.send(records("10:20", "10:30"));
    Ingestion.TOPICS
        .admin()
        .deleteRecords(
            Map.of(new TopicPartition(ingestion.topic, 0), RecordsToDelete.beforeOffset(3)))
        .all()
        .get();

    assertThat(ingestion.audit().problems())
        .singleElement()
        .asString()
        .contains("deleted 2 offsets");
  }
}
