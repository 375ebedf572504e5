package io.hiveingestion.runtime.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.hiveingestion.crds.status.Failure;
import io.hiveingestion.runtime.Ingestion;
import io.hiveingestion.runtime.WatchedWarehouse;
import io.hiveingestion.runtime.hive.HadoopWarehouse;
import io.hiveingestion.runtime.hive.Metastore;
import io.hiveingestion.runtime.hive.Storage;
import io.hiveingestion.runtime.hive.TableProperties;
import io.hiveingestion.runtime.hive.Warehouse;
import io.hiveingestion.runtime.plan.Plan;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.apache.flink.util.FileUtils;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.protocol.HdfsConstants;
import org.apache.hadoop.hive.metastore.api.Table;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What users and other tools do to a table while its partitions are open, and after. */
class TamperedTableTest extends HourlyTable {
  @ParameterizedTest(name = "visibility: {0}")
  @ValueSource(strings = {"commit", "finish"})
  void aDroppedTableGetsItsFinishedAndOpenPartitionsBack(String visibility) throws Exception {
    ingestion.spec.with("sink.visibility", visibility);
    startAt("13:00").ingest(records("10:10")).ingest(records("11:30"));
    List<Integer> before = ids();
    Ingestion.TABLES.client().drop_table("tests", ingestion.topic, true);

    startAt("13:00");
    assertThat(ids()).isEqualTo(before).contains(1);

    job.ingest(records("11:40")).after(IDLE.multipliedBy(7)).commit();
    assertThat(dataFiles(folder(11))).hasSize(1);
    assertEachRowOnce();
  }

  @Test
  void aTableThatItsUserMadeAgainWithItsOldPropertiesGetsItsPartitionsBack() throws Exception {
    startAt("13:00").ingest(records("10:10")).ingest(records("11:30"));
    Table table = Ingestion.TABLES.table(ingestion.table);
    Ingestion.TABLES.client().drop_table("tests", ingestion.topic, true);
    await().until(() -> Instant.now().getEpochSecond() > table.getCreateTime());
    Ingestion.TABLES.client().create_table(table);
    try (Metastore metastore = job.launch.warehouse().metastore()) {
      assertThatThrownBy(() -> job.launch.requireSameTable(metastore))
          .hasMessageContaining("was dropped");
    }

    ingestion.launch();

    assertEachRowOnce();
  }

  @Test
  void anOldCopyOfTheLogIsRefused(@TempDir Path backup) throws Exception {
    Path log =
        startAt("13:00")
            .ingest(records("10:10"))
            .launch
            .folders()
            .log()
            .toUri()
            .getPath()
            .transform(Path::of);
    for (Path entry : dataFiles(log)) {
      Files.copy(entry, backup.resolve(entry.getFileName()));
    }
    job.ingest(records("10:20"));
    FileUtils.deleteDirectory(log.toFile());
    Files.move(backup, log);

    assertThatThrownBy(ingestion::launch).hasMessageContaining("is an old copy");
  }

  @Test
  void aPartitionThatSomeoneAddsAtTheSameMomentGetsTheRows() throws Exception {
    Plan plan = ingestion.spec.plan();
    Warehouse watched =
        new WatchedWarehouse(
            new HadoopWarehouse(plan.spec().hive(), false),
            (method, arguments, done) -> {
              if (method.equals("addPartitions")
                  && !done
                  && Ingestion.TABLES.partitionNames(ingestion.table).isEmpty()) {
                assertThatCode(() ->
                        Ingestion.TABLES
                            .client()
                            .append_partition("tests", ingestion.topic, List.of(DAY, "10")))
                    .doesNotThrowAnyException();
              }
            });
    job =
        new CrankedJob(ingestion, at("13:00"), Launch.begin(plan, watched))
            .ingest(records("10:10"));
    assertEachRowOnce();

    job.ingest(records("11:30"));

    assertThat(isFinished(10)).isTrue();
    assertEachRowOnce();
  }

  @ParameterizedTest(name = "visibility: {0}, compaction: {1}")
  @CsvSource({"commit, true", "finish, true", "commit, false", "finish, false"})
  void aNewLogFinishesWhatALostOneLeftOpen(String visibility, boolean compaction) throws Exception {
    ingestion
        .spec
        .with("sink.visibility", visibility)
        .with("sink.compaction", String.valueOf(compaction));
    startAt("13:00").ingest(records("10:10")).ingest(records("10:20"));
    FileUtils.deleteDirectory(ingestion.folder().resolve(".ingestion").toFile());
    Table table = Ingestion.TABLES.table(ingestion.table);
    table.getParameters().remove(TableProperties.LOG);
    Ingestion.TABLES.client().alter_table("tests", ingestion.topic, table);
    assertThatThrownBy(ingestion::launch).hasMessageContaining("startFrom: is missing");

    ingestion.spec.with("source.kafka.startFrom", "latest");
    startAt("13:00")
        .ingest(records("11:30"))
        .after(IDLE)
        .commit()
        .after(Duration.ofHours(1))
        .commit();

    assertThat(isFinished(10)).isTrue();
    assertThat(dataFiles(folder(10))).hasSize(compaction ? 1 : 2);
    assertThat(openFolder(10)).doesNotExist();
    assertEachRowOnce();
  }

  @Test
  void aRenamedTableFinishesItsOpenPartitions() throws Exception {
    startAt("13:00").ingest(records("10:10")).ingest(records("10:20")).ingest("oops");
    Path folder = folder(10);
    Table table = Ingestion.TABLES.table(ingestion.table);
    table.setTableName(ingestion.topic + "_renamed");
    Ingestion.TABLES.client().alter_table("tests", ingestion.topic, table);
    ingestion.spec.with("sink.table", ingestion.table + "_renamed");

    startAt("13:00").ingest(records("11:30"));

    assertThat(dataFiles(folder)).hasSize(1);
    assertThat(Ingestion.query(ingestion.table + "_renamed", "SELECT count(*) FROM t"))
        .containsExactly("3");
  }

  @Test
  void aFinishedPartitionStaysAsItsUserRewroteOrDroppedIt() throws Exception {
    startAt("13:00").ingest(records("10:10", "11:10")).ingest(records("12:30"));
    Files.move(dataFiles(folder(10)).getFirst(), folder(10).resolve("000000_0"));
    drop(11);
    FileUtils.deleteDirectory(folder(11).toFile());

    startAt("13:00").after(Duration.ofHours(2)).commit();

    assertThat(ids()).containsExactly(1, 3);
    assertThat(folder(11)).doesNotExist();
    assertThat(ingestion.audit().problems()).isEmpty();
  }

  @Test
  void aLateRowForADeletedPartitionDoesNotBringItsOldRowsBack() throws Exception {
    startAt("13:00").ingest(records("10:10")).ingest(records("12:59"));
    drop(10);
    FileUtils.deleteDirectory(folder(10).toFile());

    job.ingest(records("10:20"));
    assertThat(ids()).containsExactly(2, 3);
    job.after(Duration.ofHours(2)).commit();

    assertThat(ids()).containsExactly(2, 3);
    assertThat(isFinished(10)).isTrue();
  }

  @Test
  void anOpenPartitionThatIsRewrittenDuringItsMergeKeepsTheRewrite() throws Exception {
    startAt("13:00").ingest(records("10:10")).ingest(records("10:20")).holdsChores = true;
    job.ingest(records("11:30"));
    job.chores.remove().run();
    List<Path> files = dataFiles(openFolder(10));
    Files.delete(files.getFirst());
    Files.move(
        files.get(1),
        Files.createDirectory(openFolder(10).resolve("HIVE_UNION_SUBDIR_1"))
            .resolve("0".repeat(250)));

    job.doChores();

    assertThat(isFinished(10)).isTrue();
    assertThat(ids()).containsExactly(2, 3);
  }

  @Test
  void anOpenPartitionThatWasDroppedStaysDropped() throws Exception {
    startAt("13:00").ingest(records("10:10", "10:10", "11:10"));
    drop(10);
    drop(11);
    FileUtils.deleteDirectory(openFolder(11).toFile());

    job.ingest(records("12:30"));

    assertThat(ids()).containsExactly(4);
    assertThat(dataFiles(folder(10))).as("its files, as of any external partition").hasSize(1);
    assertThat(folder(11)).doesNotExist();
  }

  @Test
  void anOpenPartitionThatWasPointedElsewhereGoesOnThere(@TempDir Path elsewhere) throws Exception {
    startAt("13:00").ingest(records("10:10"));
    Files.copy(dataFiles(openFolder(10)).getFirst(), elsewhere.resolve("000000_0"));
    point(10, elsewhere);

    job.ingest(records("10:20")).ingest(records("11:30"));

    assertThat(elsewhere.resolve("_SUCCESS")).exists();
    assertThat(ingestion.audit().problems())
        .singleElement()
        .asString()
        .contains(openFolder(10) + " holds committed files");
    assertEachRowOnce();
  }

  @Test
  void anotherWritersPartitionKeepsItsPlaceAndItsFiles() throws Exception {
    startAt("13:00");
    Ingestion.TABLES.client().append_partition("tests", ingestion.topic, List.of(DAY, "10"));

    job.ingest(records("10:10")).ingest(records("10:20")).ingest(records("11:30"));

    assertThat(dataFiles(folder(10))).hasSize(2);
    assertThat(isFinished(10)).isTrue();
  }

  @Test
  void aLocationThatWasPutBackIsMendedBeforeItsFolderGoes() throws Exception {
    startAt("13:00").ingest(records("10:10", "11:10")).ingest(records("12:59"));
    point(10, openFolder(10));
    point(11, openFolder(11));
    assertThat(ingestion.audit().problems())
        .hasSize(2)
        .allMatch(problem -> problem.contains("is not open"));

    job.ingest(records("10:20"));
    assertEachRowOnce();
    job.after(Duration.ofHours(1)).commit();
    assertThat(openFolder(11)).as("for the queries under way").isNotEmptyDirectory();
    job.after(Duration.ofHours(1)).commit();

    assertThat(openFolder(11)).doesNotExist();
    assertEachRowOnce();
  }

  @Test
  void aFileThatAnotherWriterLeavesInARetiredFolderIsKept() throws Exception {
    startAt("13:00").ingest(records("10:10")).ingest(records("11:30"));
    Files.copy(dataFiles(openFolder(11)).getFirst(), openFolder(10).resolve("000000_0"));

    job.after(Duration.ofHours(1)).commit();

    assertThat(ingestion.query("SELECT id FROM t WHERE hr = '10' ORDER BY id"))
        .containsExactly("1", "2");
  }

  @Test
  void aFullDiskStopsTheCommitsUntilThereIsRoom() throws Exception {
    var location =
        new org.apache.hadoop.fs.Path(Ingestion.SANDBOX.hdfsUri() + "/" + ingestion.topic);
    ingestion
        .spec
        .with("sink.location", location.toString())
        .with("source.eventTime.idleTimeout", "1d");
    Launch launch = ingestion.send(records("10:10")).launch();
    var hdfs = (DistributedFileSystem) location.getFileSystem(launch.warehouse().hadoop());
    try (LocalJob running = new LocalJob(launch, false)) {
      awaitEachRowOnce();

      hdfs.setQuota(location, HdfsConstants.QUOTA_DONT_SET, 1);
      ingestion.send(records("10:20", "11:30", "11:30"));
      await()
          .atMost(Ingestion.PATIENCE)
          .untilAsserted(() ->
              assertThat(running.status().failure().map(Failure::message).orElse(""))
                  .contains("has room", "quota"));
      assertThat(ids()).containsExactly(1);

      hdfs.setQuota(location, HdfsConstants.QUOTA_DONT_SET, HdfsConstants.QUOTA_RESET);
      await()
          .atMost(Ingestion.PATIENCE)
          .until(() -> hdfs.exists(Storage.child(location, "dt=" + DAY + "/hr=10/_SUCCESS")));
    }
    assertEachRowOnce();
    assertThat(ingestion.queryDeadLetters("FROM t")).isEmpty();
  }
}
