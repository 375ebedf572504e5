package io.hiveingestion.runtime.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hiveingestion.runtime.Ingestion;
import io.hiveingestion.runtime.query.SqlQuery;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.TimeZone;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SchemaChangeTest extends HourlyTable {
  private static final String TS = "\"ts\":\"2025-03-09 10:10\"";

  /** Case F5. */
  @Test
  void addedWidenedAndRemovedColumnsReachTheOpenPartition() throws Exception {
    ingestion.spec.columns(
        "id INT",
        "ts TIMESTAMP",
        "qty INT",
        "price DECIMAL(5,2)",
        "geo ROW<zip INT, old STRING>",
        "items ARRAY<ROW<n INT>>",
        "gone STRING");
    startAt("10:20")
        .ingest(
            "{\"id\":1,"
                + TS
                + ",\"qty\":3,\"price\":19.99,\"geo\":{\"zip\":9,\"old\":\"o\"},\"items\":[{\"n\":1}],\"gone\":\"g\"}");

    ingestion.spec.columns(
        "id BIGINT",
        "ts TIMESTAMP",
        "coupon STRING",
        "qty DOUBLE",
        "price DECIMAL(12,4)",
        "geo ROW<city STRING, zip BIGINT>",
        "items ARRAY<ROW<n INT, sku STRING>>");
    startAt("10:30");

    assertThat(partition(10).getSd().getCols())
        .isEqualTo(Ingestion.TABLES.table(ingestion.table).getSd().getCols())
        .extracting(column -> column.getName() + " " + column.getType())
        .containsExactly(
            "id bigint",
            "ts timestamp",
            "qty double",
            "price decimal(12,4)",
            "geo struct<zip:bigint,old:string,city:string>",
            "items array<struct<n:int,sku:string>>",
            "gone string",
            "coupon string");
    job.ingest(
        "{\"id\":3000000000,"
            + TS
            + ",\"coupon\":\"Z\",\"qty\":0.5,\"price\":1234.5678,\"geo\":{\"zip\":3000000000,\"city\":\"c\"},\"items\":[{\"n\":2,\"sku\":\"s\"}]}");
    assertBothReadersSeeOldAndNewRows();

    job.after(Duration.ofHours(1)).commit();
    assertThat(isFinished(10)).isTrue();
    assertBothReadersSeeOldAndNewRows();
    assertThat(ingestion.audit().problems()).isEmpty();
  }

  private void assertBothReadersSeeOldAndNewRows() {
    String sql =
        "SELECT id, qty, price, geo.zip, geo.`old`, geo.city, items[1].sku, gone, coupon FROM %s ORDER BY id";
    List<String> expected =
        List.of(
            "1|3.0|19.9900|9|o|NULL|NULL|g|NULL",
            "3000000000|0.5|1234.5678|3000000000|NULL|c|s|NULL|Z");
    assertThat(ingestion.query(sql.replace('`', '"').formatted("t"))).isEqualTo(expected);

    // This goes through Hive's own reader of Parquet.
    StringWriter table = new StringWriter();
    TimeZone zone = TimeZone.getDefault();
    try {
      SqlQuery.print(
          job.launch.plan().spec().hive(),
          ZoneOffset.UTC,
          sql.formatted(ingestion.table),
          new PrintWriter(table));
    } finally {
      TimeZone.setDefault(zone);
    }
    assertThat(table.toString().replaceAll("[ <>]", "")).contains(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          BIGINT       | 1       | DOUBLE        | bigint, and cannot become double
          DECIMAL(5,2) | 1       | DECIMAL(5,3)  | decimal(5,2), and cannot become decimal(5,3)
          INT          | 1       | DECIMAL(12,2) | int, and cannot become decimal(12,2)
          STRING       | 1       | INT           | string, and cannot become int
          ROW<a INT>   | {"a":1} | ROW<a STRING> | struct<a:int>, and cannot become struct<a:string>
          """)
  void aChangeThatWouldLoseDataIsRefused(String old, String value, String wanted, String message) {
    ingestion.spec.columns("v " + old, "ts TIMESTAMP");
    startAt("10:20").ingest("{\"v\":" + value + "," + TS + "}");

    ingestion.spec.columns("v " + wanted, "ts TIMESTAMP");

    assertThatThrownBy(ingestion::launch)
        .hasMessageContainingAll("TABLE_MISMATCH", "Its column v is " + message);
    assertThat(job.ingest("{\"v\":" + value + "," + TS + "}").progress().counts().rows())
        .isEqualTo(2);
  }

  @Test
  void keywordsAndOtherScriptsAreNames() throws Exception {
    ingestion
        .spec
        .columns(
            "{name: select, type: int, comment: \"it's \\\"so\\\"\"}",
            "金额 decimal(5,2)",
            "geo struct<order:int,größe:int>",
            "ts timestamp")
        .select("select", "金额", "geo", "`select` + 1 AS `from`");

    startAt("10:20").ingest("{\"select\":1,\"金额\":2,\"geo\":{\"order\":3,\"Größe\":4}," + TS + "}");

    assertThat(ingestion.query("SELECT \"select\", 金额, geo.\"order\", geo.größe, \"from\" FROM t"))
        .containsExactly("1|2.00|3|4|2");
    assertThat(partition(10).getSd().getCols().getFirst().getComment()).isEqualTo("it's \"so\"");
  }
}
