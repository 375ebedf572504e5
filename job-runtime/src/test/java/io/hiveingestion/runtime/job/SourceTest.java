package io.hiveingestion.runtime.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.hiveingestion.crds.status.Progress;
import io.hiveingestion.crds.status.Warning;
import io.hiveingestion.runtime.Ingestion;
import io.hiveingestion.runtime.TestSpec;
import io.hiveingestion.sandbox.Topics;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;

/** Topics that are not simply a row of records, or that change under the job. */
class SourceTest extends HourlyTable {
  @Test
  void onlyCommittedTransactionsAreReadAndAnOpenOneHoldsTimeBack() {
    try (var producer =
        new KafkaProducer<>(
            Map.of(
                "bootstrap.servers",
                Ingestion.SANDBOX.bootstrapServers(),
                "transactional.id",
                ingestion.topic),
            new StringSerializer(),
            new StringSerializer())) {
      producer.initTransactions();
      for (Runnable end :
          List.<Runnable>of(
              producer::commitTransaction,
              producer::abortTransaction,
              producer::commitTransaction,
              () -> {})) {
        producer.beginTransaction();
        var _ = producer.send(new ProducerRecord<>(ingestion.topic, records("10:10")[0]));
        producer.flush();
        end.run();
      }
      ingestion.run();
      assertThat(ids()).containsExactly(1, 3);
      assertThat(ingestion.audit().facts())
          .anyMatch(fact -> fact.startsWith("6 offsets: 2 records; 4 empty"));

      job = new CrankedJob(ingestion, Instant.now()).after(Duration.ofHours(1)).commit();
      assertThat(isFinished(10)).isFalse();
      producer.abortTransaction();
    }
  }

  /** If each of these fetches waited half a second for the quiet one, the run would time out. */
  @Test
  void aQuietPartitionDoesNotHoldUpAnothersBacklog() {
    Ingestion skewed = new Ingestion(TestSpec.of("id INT"), 2);
    skewed.spec.with(
        "source.kafka.properties", "{max.partition.fetch.bytes: '1', max.poll.records: '1'}");
    for (int batch = 0; batch < 300; batch++) {
      skewed.sendTo(0, "{\"id\":1}", "{\"id\":2}");
    }

    assertThat(skewed.run().rows()).isEqualTo(600);
  }

  @Test
  void aCompactedTopicsGapsAreNoLoss() throws Exception {
    Ingestion.TOPICS
        .admin()
        .incrementalAlterConfigs(
            Map.of(
                new ConfigResource(ConfigResource.Type.TOPIC, ingestion.topic),
                Stream.of("cleanup.policy=compact", "segment.ms=1", "min.cleanable.dirty.ratio=0")
                    .map(setting ->
                        new AlterConfigOp(
                            new ConfigEntry(setting.split("=", -1)[0], setting.split("=", -1)[1]),
                            AlterConfigOp.OpType.SET))
                    .toList()))
        .all()
        .get();
    for (int key : new int[] {1, 2, 2, 1, 3, 4}) {
      Ingestion.TOPICS.sendRecords(
          List.of(
              new ProducerRecord<>(
                  ingestion.topic, new byte[] {(byte) key}, records("10:10")[0].getBytes(UTF_8))));
      Thread.sleep(5);
    }
    await().atMost(Ingestion.PATIENCE).until(() -> firstOffset() == 2);

    assertThat(ingestion.run().lost()).isZero();

    assertThat(ids()).containsExactly(3, 4, 5, 6);
    assertThat(ingestion.audit().problems()).isEmpty();
  }

  @Test
  void recordsThatKafkaDeletedUnreadAreCountedAndShown() throws Exception {
    startAt("11:00").ingest(many(100));
    ingestion.send(many(200));
    Ingestion.TOPICS
        .admin()
        .deleteRecords(
            Map.of(new TopicPartition(ingestion.topic, 0), RecordsToDelete.beforeOffset(250)))
        .all()
        .get();

    Progress progress = ingestion.runToEnd(ingestion.launch()).progress().orElseThrow();

    assertThat(progress.counts().lost()).isEqualTo(150);
    assertThat(progress.warnings())
        .singleElement()
        .extracting(Warning::message)
        .asString()
        .contains("deleted 150 offsets");
    assertThat(ids())
        .isEqualTo(
            IntStream.rangeClosed(1, 300).filter(id -> id <= 100 || id > 250).boxed().toList());
    assertThat(ingestion.audit().problems()).isEmpty();
  }

  @Test
  void newPartitionsAndTopicsAreReadFromTheirFirstRecordWhetherTheJobRunsOrNot() throws Exception {
    ingestion = hourly(2);
    ingestion
        .spec
        .with("source.kafka.startFrom", "latest")
        .with("source.kafka.topics", "[]")
        .with("source.kafka.topicPattern", "'" + ingestion.topic + "(-.*)?'");
    ingestion.sendTo(0, records("10:10"));
    sent = 0;
    try (LocalJob running = ingestion.start()) {
      ingestion.sendTo(1, records("10:10"));
      awaitEachRowOnce();
      grow(4);
      awaitEachRowOnce();
      assertThat(running.status().failure()).isEmpty();
    }
    grow(6);

    ingestion.run();

    assertEachRowOnce();
    assertThat(ingestion.audit().problems()).isEmpty();
  }

  @Test
  void aTopicThatIsMadeAgainIsReadFromItsStartWhetherTheJobRunsOrNot() throws Exception {
    ingestion.send(many(2));
    try (LocalJob running = ingestion.start()) {
      awaitEachRowOnce();
      makeAgainWith(3);
      awaitEachRowOnce();
      assertThat(running.status().ended()).isFalse();
    }
    makeAgainWith(5);

    ingestion.run();

    assertEachRowOnce();
    assertThat(ingestion.audit().problems()).isEmpty();
  }

  @Test
  void aResetAppliesOnceForEachId() {
    startAt("11:00").ingest(many(2));
    ingestion.send(many(3));

    assertThat(offsetAfter("{id: skip, startFrom: latest}")).isEqualTo(5);
    ingestion.send(many(1));
    assertThat(offsetAfter("{id: skip, startFrom: latest}")).isEqualTo(5);
    assertThat(offsetAfter("{id: again, startFrom: earliest}")).isZero();
    assertThat(offsetAfter("{id: skip, startFrom: latest}")).as("an older spec, put back").isZero();

    job.read(0, 6).commit();
    assertThat(ids()).containsExactly(1, 1, 2, 2, 3, 4, 5, 6);
    assertThat(ingestion.audit().facts())
        .anyMatch(fact -> fact.endsWith("less 2 that were read again"));
    assertThat(ingestion.audit().problems()).isEmpty();
  }

  @Test
  void aNewTableTakesNoResetThatItsSpecStillHas() {
    ingestion.send(many(2));

    assertThat(offsetAfter("{id: old, startFrom: latest}")).isZero();
  }

  private long offsetAfter(String reset) {
    ingestion.spec.with("source.kafka.reset", reset);
    return startAt("11:00").stream().positions().sum();
  }

  private void grow(int partitions) throws Exception {
    Ingestion.TOPICS
        .admin()
        .createPartitions(Map.of(ingestion.topic, NewPartitions.increaseTo(partitions)))
        .all()
        .get();
    ingestion.sendTo(partitions - 1, many(2)).sendTo(partitions - 2, many(2));
    Ingestion.TOPICS.create(ingestion.topic + "-" + partitions, 1);
    Ingestion.TOPICS.send(ingestion.topic + "-" + partitions, List.of(many(2)));
  }

  private void makeAgainWith(int records) throws Exception {
    Ingestion.TOPICS.admin().deleteTopics(List.of(ingestion.topic)).all().get();
    try (Topics fresh = new Topics(Ingestion.SANDBOX.bootstrapServers())) {
      await().ignoreExceptions().untilAsserted(() -> fresh.create(ingestion.topic, 1));
      fresh.send(ingestion.topic, List.of(many(records)));
    }
  }

  private long firstOffset() {
    try (var consumer =
        new KafkaConsumer<>(
            Map.of(
                "bootstrap.servers",
                Ingestion.SANDBOX.bootstrapServers(),
                "auto.offset.reset",
                "earliest"),
            new StringDeserializer(),
            new StringDeserializer())) {
      consumer.assign(List.of(new TopicPartition(ingestion.topic, 0)));
      return consumer.poll(Ingestion.PATIENCE).iterator().next().offset();
    }
  }
}
