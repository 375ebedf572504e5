package io.hiveingestion.compatibility;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hiveingestion.crds.spec.HiveSpec;
import io.hiveingestion.crds.spec.TableName;
import io.hiveingestion.faults.HiveAccess;
import io.hiveingestion.faults.Job;
import io.hiveingestion.runtime.hive.HadoopWarehouse;
import io.hiveingestion.runtime.hive.Metastore;
import io.hiveingestion.runtime.hive.PartitionValues;
import io.hiveingestion.sandbox.Sandbox;
import io.hiveingestion.sandbox.Server;
import io.hiveingestion.sandbox.TableReader;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.Table;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MetastoreCompatibility {
  private static final List<String> HOURS = List.of("hr=2025-03-09 10", "hr=2025-03-09 12");

  private static Sandbox sandbox;

  @BeforeAll
  static void start() throws IOException {
    sandbox = Sandbox.start(Work.folder("sandbox"));
  }

  @AfterAll
  static void stop() {
    sandbox.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"2.3", "3.1", "4.0", "4.2"})
  void theSameResourceGivesTheSameTable(String version) throws Exception {
    Server server = version.equals("3.1") ? sandbox.metastore() : other(version);
    server.start();
    HiveAccess hive = new HiveAccess("thrift://127.0.0.1:" + server.port(), Map.of());
    Orders orders = new Orders(sandbox.bootstrapServers(), "v" + version.replace(".", ""));
    try (TableReader reader = new TableReader(hive.metastoreUri());
        Metastore client = client(hive)) {
      orders.send(10, 10);
      Job job = Work.start(orders.spec(", {name: n, type: INT, path: id}", ""), hive, "UTC", "run");
      orders.awaitEachOnce(reader);
      server.stop();
      orders.send(10, 10);
      server.start();
      orders.awaitEachOnce(reader);
      job.terminate();

      String changed =
          orders.spec(", {name: n, type: BIGINT, path: id}, {name: note, type: STRING}", "");
      orders.send(100, 12);
      Work.command(changed, hive, "run", "--until-caught-up");

      orders.assertEachOnce(reader);
      Table table = reader.table(orders.table);
      assertThat(table.getTableType()).isEqualTo("EXTERNAL_TABLE");
      assertThat(table.getParameters()).doesNotContainKeys("numFiles", "external.table.purge");
      assertThat(table.getSd().getCols())
          .extracting(FieldSchema::getType)
          .containsExactly("int", "timestamp", "bigint", "string");
      TableName name = TableName.parse(orders.table);
      assertThat(client.partitionNames(name)).isEqualTo(HOURS);
      Partition finished = client.partitions(name, HOURS.subList(0, 1)).getFirst();
      assertThat(finished.getSd().getLocation()).endsWith(name.table() + "/" + HOURS.getFirst());
      assertThat(finished.getSd().getCols()).isEqualTo(table.getSd().getCols());
      assertThat(finished.getParameters())
          .containsAllEntriesOf(Map.of("numRows", "20", "numFiles", "1"))
          .doesNotContainKey("COLUMN_STATS_ACCURATE");
      assertThat(client.partitions(name, HOURS.subList(1, 2)).getFirst().getParameters())
          .doesNotContainKeys("numRows", "numFiles", "totalSize");

      assertThat(
              Work.command(
                  changed,
                  hive,
                  "query",
                  "SELECT 'n=' || CAST(SUM(n) AS STRING) FROM " + orders.table))
          .contains("n=7260");
      Work.command(
          """
          source: {hive: {query: "SELECT id FROM %s WHERE hr = '2025-03-09 10'"}}
          sink: {table: shop.copy, mode: overwrite}
          """
              .formatted(orders.table),
          hive,
          "run");
      assertThat(reader.query("shop.copy", "SELECT count(*) FROM t")).containsExactly(List.of(20L));
      assertRarerCalls(client, name);
      assertRetyping(client, name, version);
    } finally {
      server.stop();
    }
  }

  /** Those of caps on partitions, and of the expiry of dead letters. */
  private static void assertRarerCalls(Metastore client, TableName name) {
    assertThat(client.partitionNames(name, List.of(""))).isEqualTo(HOURS);
    assertThat(client.partitionNames(name, List.of("none"))).isEmpty();
    assertThat(client.partitions(name, List.of("hr=none"))).isEmpty();
    assertThat(client.table(new TableName("none", "none"))).isEmpty();
    assertThat(client.existingDatabaseFolder("none")).isEmpty();

    List<Partition> both = client.partitions(name, HOURS);
    client.addPartitions(name, both);
    for (Partition partition : List.of(both.get(0), both.get(0), both.get(1))) {
      client.dropPartition(name, new PartitionValues(partition.getValues()));
    }
    assertThat(client.hasPartitions(name)).isFalse();
  }

  private static void assertRetyping(Metastore client, TableName name, String version) {
    Table table = client.existingTable(name);
    table.getSd().getCols().getFirst().setType("string");
    table.getSd().addToCols(new FieldSchema("place", "struct<x:int>", null));
    client.alterEmpty(table);
    table.getSd().getCols().get(4).setType("struct<x:int,y:int>");

    if (version.equals("2.3")) {
      assertThatThrownBy(() -> client.alter(table))
          .hasMessageContaining("disallow.incompatible.col.type.changes to false");
    } else {
      client.alter(table);
      table.getSd().getCols().getFirst().setType("array<string>");
      client.alterEmpty(table);
      assertThat(client.existingTable(name).getSd().getCols()).isEqualTo(table.getSd().getCols());
    }
  }

  @Test
  void aJobGoesOnThroughLostRepliesAndAtTheNextAddress() throws Exception {
    sandbox.metastore().start();
    Orders orders = new Orders(sandbox.bootstrapServers(), "several");
    Relay first = new Relay(sandbox.metastore().port());
    try (Relay second = new Relay(sandbox.metastore().port());
        TableReader reader = new TableReader(sandbox.metastoreUri())) {
      HiveAccess hive =
          new HiveAccess(
              "thrift://" + first.address() + ", thrift://" + second.address(), Map.of());
      Job job = Work.start(orders.spec("", ""), hive, "UTC", "run");
      orders.send(10, 10);
      orders.awaitEachOnce(reader);

      AtomicInteger adds = new AtomicInteger();
      first.cutRepliesTo(call -> call.contains("add_partitions") && adds.incrementAndGet() == 1);
      orders.send(100, 12);
      orders.awaitEachOnce(reader);
      assertThat(adds).hasValueGreaterThan(1);

      first.close();
      orders.send(100, 14);
      orders.awaitEachOnce(reader);
      job.terminate();
      assertThat(job.output()).doesNotContain("cannot be reached");
    }
  }

  private static Server other(String version) throws IOException {
    return Server.otherMetastore(Work.folder("metastore"), Work.classPath("metastore-" + version));
  }

  private static Metastore client(HiveAccess hive) {
    return new HadoopWarehouse(new HiveSpec(hive.metastoreUri(), null, Map.of()), false)
        .metastore();
  }
}
