package io.hiveingestion.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.hiveingestion.crds.spec.IngestionSpec;
import io.hiveingestion.crds.status.Counts;
import io.hiveingestion.runtime.audit.Audit;
import io.hiveingestion.runtime.audit.Findings;
import io.hiveingestion.runtime.hive.HadoopWarehouse;
import io.hiveingestion.runtime.job.Launch;
import io.hiveingestion.runtime.job.LocalJob;
import io.hiveingestion.runtime.plan.Plan;
import io.hiveingestion.sandbox.Sandbox;
import io.hiveingestion.sandbox.TableReader;
import io.hiveingestion.sandbox.Topics;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.flink.util.FileUtils;
import org.apache.kafka.clients.producer.ProducerRecord;

/** A topic and a table of their own, on real servers that all of a JVM's tests share. */
public final class Ingestion {
  public static final Sandbox SANDBOX = startSandbox();
  public static final Topics TOPICS = new Topics(SANDBOX.bootstrapServers());
  public static final TableReader TABLES = new TableReader(SANDBOX.metastoreUri());
  public static final Duration PATIENCE = Duration.ofMinutes(2);

  private static final AtomicInteger COUNT = new AtomicInteger();

  public final String topic = "t" + COUNT.incrementAndGet();
  public final String table = "tests." + topic;
  public final TestSpec spec;

  public Ingestion(TestSpec spec) {
    this(spec, 1);
  }

  public Ingestion(TestSpec spec, int kafkaPartitions) {
    TOPICS.create(topic, kafkaPartitions);
    this.spec =
        spec.with("source.kafka.bootstrapServers", SANDBOX.bootstrapServers())
            .with("source.kafka.topics", "[" + topic + "]")
            .with("sink.table", table)
            .with("sink.commitInterval", "300ms")
            .with("hive.metastoreUri", SANDBOX.metastoreUri());
  }

  public Ingestion send(String... messages) {
    TOPICS.send(topic, List.of(messages));
    return this;
  }

  public Ingestion sendTo(int partition, String... messages) {
    TOPICS.sendRecords(
        Stream.of(messages)
            .map(message ->
                new ProducerRecord<byte[], byte[]>(topic, partition, null, message.getBytes(UTF_8)))
            .toList());
    return this;
  }

  public record Audited(List<String> facts, List<String> differences, List<String> problems)
      implements Findings {
    @Override
    public void difference(String line) {
      differences.add(line);
    }

    @Override
    public void fact(String line) {
      facts.add(line);
    }

    @Override
    public void problem(String line) {
      problems.add(line);
    }
  }

  public Audited audit() {
    IngestionSpec checked = spec.plan().spec();
    Audited findings = new Audited(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    Audit.run(checked, new HadoopWarehouse(checked.hive(), false), findings);
    return findings;
  }

  public Launch launch() {
    Plan plan = spec.plan();
    return Launch.begin(plan, new HadoopWarehouse(plan.spec().hive(), false));
  }

  /** A job that runs until it is closed. */
  public LocalJob start() {
    return new LocalJob(launch(), false);
  }

  /** Commits all that the topic holds. */
  public Counts run() {
    Launch launch = launch();
    runToEnd(launch);
    return launch.committed();
  }

  public LocalJob.Status runToEnd(Launch launch) {
    try (LocalJob job = new LocalJob(launch, true)) {
      LocalJob.Status status =
          await()
              .atMost(PATIENCE)
              .until(job::status, now -> now.ended() || now.failure().isPresent());
      assertThat(status.failure()).isEmpty();
      return status;
    }
  }

  /** DuckDB's SQL over the table, as {@code t}. Each row is its columns' text, joined by '|'. */
  public List<String> query(String sql) {
    return query(table, sql);
  }

  public List<String> queryDeadLetters(String sql) {
    return query(table + "_dead_letters", sql);
  }

  public static List<String> query(String table, String sql) {
    return TABLES.query(table, "SELECT COLUMNS(*)::VARCHAR FROM (" + sql + ")").stream()
        .map(
            row -> row.stream().map(value -> Objects.toString(value, "NULL")).collect(joining("|")))
        .toList();
  }

  /** For a table on the local disk. */
  public Path folder() {
    return Path.of(TABLES.table(table).getSd().getLocation().replaceFirst("^file:", ""));
  }

  private static Sandbox startSandbox() {
    try {
      Path folder = Path.of("target", "sandbox" + System.getProperty("fork", "")).toAbsolutePath();
      FileUtils.deleteDirectory(folder.toFile());
      return Sandbox.startWithHdfs(Files.createDirectories(folder));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
