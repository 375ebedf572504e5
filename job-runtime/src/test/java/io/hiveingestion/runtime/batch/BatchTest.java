package io.hiveingestion.runtime.batch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hiveingestion.crds.check.InvalidSpecException;
import io.hiveingestion.crds.spec.HiveSpec;
import io.hiveingestion.crds.status.Counts;
import io.hiveingestion.runtime.Ingestion;
import io.hiveingestion.runtime.TestSpec;
import io.hiveingestion.runtime.hive.HiveSettings;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BatchTest {
  private final Batch batch = new Batch();

  @Test
  void aTableIsReadOnlyWhereItMustBeAndWrittenAsOneFile() throws IOException {
    for (int file = 0; file < 6; file++) {
      batch.put("2025-03-09", "f" + file, Batch.lines(3_000, "a"));
    }
    // Neither is read: the partition is pruned, and the column is not in use.
    batch.put("2025-03-08", "f", List.of("not a number,b,1"));
    batch.put("2025-03-09", "g", List.of("1,c,not a number"));
    batch
        .spec
        .with("timeZone", "Asia/Shanghai")
        .with("runtime.parallelism", "4")
        .where("dt = DATE_FORMAT(scheduled_time() - INTERVAL '1' DAY, 'yyyy-MM-dd') AND id <= 2000")
        .select("id", "UPPER(name) AS name")
        .with("sink.partitionBy", "[{name: run_day, timeFormat: yyyyMMdd}]");

    assertThat(batch.run()).isEqualTo(new Counts(18_001, 12_001, 6_000, 0, 0, 0, 0, 0));

    assertThat(
            batch.rows("SELECT run_day, name, count(*), sum(id) FROM t GROUP BY ALL ORDER BY ALL"))
        .containsExactly("20250310|A|12000|12006000", "20250310|C|1|1");
    assertThat(batch.files()).hasSize(1);
  }

  @Test
  void aQueryGroupsJoinsAndDeduplicatesOverWhatItNeeds() throws IOException {
    Path file = batch.put("2025-03-09", "f", List.of("1,a,5", "1,a,7", "2,a,1", "x,a,1", "3,b,2"));
    batch.put("2025-03-08", "f", List.of("not a number,b,1"));
    batch
        .query(
            """
            WITH today AS (SELECT * FROM $source WHERE dt = DATE_FORMAT(scheduled_time(), 'yyyy-MM-dd')),
              best AS (SELECT * FROM (SELECT id, name, score, ROW_NUMBER() OVER (PARTITION BY id ORDER BY score DESC) AS n FROM today) WHERE n = 1)
            SELECT best.name, SUM(best.score) AS total, MAX(sizes.lines) AS lines
            FROM best JOIN (SELECT name, COUNT(id) AS lines FROM today GROUP BY name) sizes ON best.name = sizes.name
            GROUP BY best.name
            """)
        .spec
        .with("runtime.parallelism", "3");

    assertThat(batch.run()).isEqualTo(new Counts(3, 2, 0, 0, 1, 0, 0, 0));

    assertThat(batch.rows("FROM t ORDER BY name")).containsExactly("a|8|3", "b|2|1");
    assertThat(batch.files()).hasSize(1);
    assertThat(
            Ingestion.query(
                batch.sink + "_dead_letters",
                "SELECT topic, decode(record_key), decode(record_value), contains(message, '"
                    + file
                    + "') FROM t"))
        .containsExactly(batch.source + "|file:" + file + "|x,a,1|true");
  }

  @Test
  void aQueryThatReadsNoColumnStillCountsAndAFailingExpressionIsADeadLetter() {
    batch.put("d", "f", Batch.lines(5, "a"));
    batch
        .query("SELECT COUNT(*) AS n FROM $source UNION ALL SELECT 0")
        .spec
        .select("10 / n AS share");

    batch.run();

    assertThat(batch.rows("FROM t")).containsExactly("2");
    assertThat(
            Ingestion.query(
                batch.sink + "_dead_letters", "SELECT reason, decode(record_value) FROM t"))
        .containsExactly("EXPRESSION_FAILED|+I[0]");
  }

  @Test
  void aRefusedRowOfAFileWithoutLinesIsShownAsText() {
    batch.put("d", "f", Batch.lines(10, "a"));
    batch.run();
    batch
        .spec
        .with("source", "{hive: {table: " + batch.sink + "}}")
        .with("sink.table", batch.sink + "_b")
        .select("name", "id / score AS share");

    batch.run();

    assertThat(
            Ingestion.query(batch.sink + "_b_dead_letters", "SELECT decode(record_value) FROM t"))
        .containsExactly("+I[10, a, 0]");
  }

  @Test
  void aRunThatIsInTheLogIsNotRepeated() {
    batch.put("d", "f", Batch.lines(5, "a"));

    assertThat(batch.run("first", warehouse -> warehouse))
        .isEqualTo(batch.run("first", warehouse -> warehouse));
    assertThat(batch.rows("SELECT count(*) FROM t")).containsExactly("5");

    batch.run("second", warehouse -> warehouse);
    assertThat(batch.rows("SELECT count(*) FROM t")).containsExactly("10");
  }

  @Test
  void aStreamsTableIsNotTakenByABatchJob() {
    Ingestion stream = new Ingestion(TestSpec.of("id INT").named("stream"));
    stream.launch();
    batch.spec.select("id").with("sink.table", stream.table);

    assertThatThrownBy(batch::run).hasMessageContaining("belongs to the ingestion 'stream'");
  }

  @Test
  void theMetastoreMayBeNamedByAFolderOnHdfs() throws IOException {
    var folder = new org.apache.hadoop.fs.Path(Ingestion.SANDBOX.hdfsUri(), "/etc/hive");
    try (OutputStream out =
        folder
            .getFileSystem(new org.apache.hadoop.conf.Configuration())
            .create(folder.suffix("/hive-site.xml"))) {
      out.write(
          """
          <configuration>
            <property><name>hive.metastore.uris</name><value> %s </value></property>
            <property><name>javax.jdo.option.ConnectionPassword</name><value>hunter2</value></property>
          </configuration>\
          """
              .formatted(Ingestion.SANDBOX.metastoreUri())
              .getBytes(UTF_8));
    }
    batch.put("d", "f", Batch.lines(5, "a"));
    batch.spec.with("hive", "{configDir: '" + folder + "'}");

    assertThat(batch.run().rows()).isEqualTo(5);
    assertThat(HiveSettings.of(new HiveSpec(null, folder.toString(), Map.of())).toString())
        .doesNotContain("hunter2");
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          SELECT nope FROM $source      | spec.source.hive.query: Column 'nope' not found
          SELECT * FROM nowhere         | spec.source.hive.query: Object 'nowhere' not found
          DROP TABLE $source            | spec.source.hive.query: Unsupported SQL query
          SELECT COUNT(*) FROM $source  | spec.source.hive: 'EXPR$0' is not a name for Hive
          """)
  void aWrongQueryIsAProblemOfTheSpec(String sql, String problem) {
    assertThatThrownBy(batch.query(sql)::run)
        .isInstanceOf(InvalidSpecException.class)
        .hasMessageContaining(problem);
    assertThat(Ingestion.TABLES.exists(batch.source)).isTrue();
    assertThat(Ingestion.TABLES.exists(batch.sink)).isFalse();
  }
}
