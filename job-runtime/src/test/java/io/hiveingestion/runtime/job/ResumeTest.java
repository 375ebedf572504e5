package io.hiveingestion.runtime.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.hiveingestion.crds.status.Failure;
import io.hiveingestion.runtime.Ingestion;
import io.hiveingestion.runtime.TestSpec;
import io.hiveingestion.runtime.hive.TableProperties;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.util.FileUtils;
import org.apache.hadoop.hive.metastore.api.Table;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The table remembers where it is, whatever happens between two launches or during one. */
class ResumeTest {
  private final Ingestion ingestion =
      new Ingestion(
          TestSpec.of("id INT", "shop STRING").with("sink.partitionBy", "[{name: shop}]"));
  private int sent;

  @Test
  void aChangedAndRenamedResourceGoesOnWhereTheTableStands() throws Exception {
    send(2).run();
    ingestion
        .spec
        .named("renamed")
        .columns("coupon STRING", "id SMALLINT", "shop STRING")
        .with("source.kafka.startFrom", "latest")
        .with("runtime.parallelism", "3");

    ingestion.send("{\"id\":9,\"shop\":\"a\",\"coupon\":\"Z\"}").run();

    assertThat(ingestion.query("FROM t ORDER BY id"))
        .containsExactly("1|NULL|a", "2|NULL|a", "9|Z|a");
    assertThat(
            Ingestion.TABLES
                .client()
                .get_partition("tests", ingestion.topic, List.of("a"))
                .getSd()
                .getCols())
        .extracting("name")
        .containsExactly("id", "coupon");
  }

  @Test
  void ofTwoLiveLaunchesTheLaterWins() {
    try (LocalJob earlier = send(2).start()) {
      awaitAll();
      try (LocalJob later = ingestion.start()) {
        send(2);
        LocalJob.Status end =
            await().atMost(Ingestion.PATIENCE).until(earlier::status, LocalJob.Status::ended);

        assertThat(end.failure().orElseThrow().reason()).isEqualTo(Failure.Reason.TAKEN_OVER);
        awaitAll();
        assertThat(later.status().ended()).isFalse();
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"metastore", "kafka"})
  void aRunningJobNamesAServerThatIsDownAndLosesNothing(String name) {
    var server = name.equals("kafka") ? Ingestion.SANDBOX.kafka() : Ingestion.SANDBOX.metastore();
    try (LocalJob job = send(2).start()) {
      awaitAll();
      send(2);
      server.stop();
      try {
        await()
            .atMost(Ingestion.PATIENCE)
            .untilAsserted(() ->
                assertThat(job.status().failure().map(Failure::message).orElse(""))
                    .contains(
                        name.equals("kafka")
                            ? Ingestion.SANDBOX.bootstrapServers()
                            : Ingestion.SANDBOX.metastoreUri()));
      } finally {
        server.start();
      }
      send(2);
      awaitAll();
    }
  }

  @Test
  void aTableThatWasDroppedGetsItsPartitionsBack() throws Exception {
    send(2).run();
    ingestion.run();
    Ingestion.TABLES.client().drop_table("tests", ingestion.topic, true);

    ingestion.launch();

    awaitAll();
  }

  @Test
  void aLostLogIsNeverTakenForANewTable() throws Exception {
    send(2).run();
    FileUtils.deleteDirectory(ingestion.folder().resolve(".ingestion").toFile());
    assertThatThrownBy(ingestion::launch).hasMessageContaining("commit log is missing");

    Table table = Ingestion.TABLES.table(ingestion.table);
    table.getParameters().remove(TableProperties.LOG);
    Ingestion.TABLES.client().alter_table("tests", ingestion.topic, table);
    assertThatThrownBy(ingestion::launch)
        .hasMessageContaining("spec.source.kafka.startFrom: is missing");

    ingestion.spec.with("source.kafka.startFrom", "latest");
    ingestion.launch();
    send(2).run();
    awaitAll();
  }

  @Test
  void aSpecThatWouldHarmTheTableIsRefusedBeforeAnythingChanges() {
    try (CrankedJob job = new CrankedJob(ingestion, Instant.now())) {
      job.ingest("{\"id\":1,\"shop\":\"a\"}");
    }
    Launch first = ingestion.launch();

    ingestion.spec.columns("id DATE", "shop STRING", "extra INT");
    assertThatThrownBy(ingestion::launch)
        .hasMessageContaining("Its column id is int, and cannot become date");
    ingestion
        .spec
        .columns("id INT", "shop STRING", "extra INT")
        .named("other")
        .with("source.kafka.topics", "[" + new Ingestion(TestSpec.of()).topic + "]");
    assertThatThrownBy(ingestion::launch).hasMessageContaining("belongs to the ingestion 'test'");

    assertThat(first.log().existingLast()).isEqualTo(first.takeover());
    assertThat(Ingestion.TABLES.table(ingestion.table).getSd().getCols()).hasSize(1);
  }

  @Test
  void aSecondTableIsRefusedTheFirstOnesFolder() {
    send(2).run();
    ingestion
        .spec
        .with("sink.location", "file://" + ingestion.folder())
        .with("sink.table", ingestion.table + "_copy");

    assertThatThrownBy(ingestion::launch)
        .hasMessageContaining("is that of the table " + ingestion.table);
    assertThat(Ingestion.TABLES.exists(ingestion.table + "_copy")).isFalse();
  }

  @Test
  void aDroppedTablesFilesAreNotReadAsOtherTypes() throws Exception {
    ingestion.launch();
    Ingestion.TABLES.client().drop_table("tests", ingestion.topic, true);
    ingestion.spec.columns("id DECIMAL(9,4)", "shop STRING").with("sink.partitionBy", "[]");

    assertThatThrownBy(ingestion::launch)
        .hasMessageContaining("with id as int, the partitions [shop]");
    assertThat(Ingestion.TABLES.exists(ingestion.table)).isFalse();
  }

  @Test
  void aPartitionThatWasDroppedStaysDropped() throws Exception {
    send(2).run();
    Ingestion.TABLES.client().drop_partition("tests", ingestion.topic, List.of("a"), true);

    ingestion.launch();

    assertThat(Ingestion.TABLES.partitionNames(ingestion.table)).isEmpty();
  }

  @Test
  void aRowForAPartitionInAnotherFormatIsADeadLetter() throws Exception {
    ingestion.launch();
    var old = Ingestion.TABLES.client().append_partition("tests", ingestion.topic, List.of("old"));
    old.getSd().setInputFormat("org.apache.hadoop.mapred.TextInputFormat");
    Ingestion.TABLES.client().alter_partition("tests", ingestion.topic, old);

    ingestion.send("{\"id\":7,\"shop\":\"old\"}");
    send(2).run();

    awaitAll();
    assertThat(ingestion.queryDeadLetters("SELECT message FROM t"))
        .singleElement()
        .asString()
        .contains("shop=old", "another file format");
  }

  @Test
  void aPatternMustMatchSomeTopic() {
    send(2).spec.with("source.kafka.topics", "[]").with("source.kafka.topicPattern", "'nothing*'");
    assertThatThrownBy(ingestion::launch).hasMessageContaining("no topic that matches 'nothing*'");

    ingestion.spec.with("source.kafka.topicPattern", "'" + ingestion.topic + "(-.*)?'");
    ingestion.run();
    awaitAll();
  }

  private Ingestion send(int count) {
    return ingestion.send(messages(count).toArray(String[]::new));
  }

  private List<String> messages(int count) {
    return Stream.generate(() -> "{\"id\":" + ++sent + ",\"shop\":\"a\"}").limit(count).toList();
  }

  private void awaitAll() {
    await()
        .atMost(Ingestion.PATIENCE)
        .untilAsserted(() ->
            assertThat(ingestion.query("SELECT id FROM t ORDER BY id"))
                .containsExactlyElementsOf(
                    IntStream.rangeClosed(1, sent).mapToObj(String::valueOf).toList()));
  }
}
