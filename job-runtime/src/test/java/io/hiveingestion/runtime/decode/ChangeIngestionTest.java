package io.hiveingestion.runtime.decode;

import static org.assertj.core.api.Assertions.assertThat;

import io.hiveingestion.runtime.Ingestion;
import io.hiveingestion.runtime.TestSpec;
import org.junit.jupiter.api.Test;

class ChangeIngestionTest {
  @Test
  void changesReachHiveInTheDayThatTheyWereMade() throws Exception {
    Ingestion ingestion =
        new Ingestion(
            TestSpec.of("id INT")
                .with("source.format", "canal")
                .with("source.canal.tablePattern", "orders")
                .with("timeZone", "Asia/Shanghai")
                .with("sink.partitionBy", "[{name: dt, timeFormat: yyyy-MM-dd}]"));
    String change =
        "{\"type\":\"%s\",\"table\":\"%s\",\"es\":1741541400000,\"data\":[{\"id\":\"%s\"}]}";
    ingestion.send(
        change.formatted("INSERT", "orders", "1"),
        change.formatted("INSERT", "users", "A"),
        change.formatted("DELETE", "orders", "1"));

    assertThat(ingestion.run().deadLetters()).isZero();
    assertThat(
            ingestion.query(
                "SELECT id, cdc_op, cdc_time::VARCHAR, dt FROM t ORDER BY cdc_sequence"))
        .containsExactly(
            "1|insert|2025-03-10 01:30:00|2025-03-10", "1|delete|2025-03-10 01:30:00|2025-03-10");
  }
}
