package io.hiveingestion.runtime.join;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.hiveingestion.crds.status.Failure;
import io.hiveingestion.runtime.Ingestion;
import io.hiveingestion.runtime.IngestionException;
import io.hiveingestion.runtime.TestSpec;
import io.hiveingestion.runtime.WatchedWarehouse;
import io.hiveingestion.runtime.hive.Metastore;
import io.hiveingestion.runtime.hive.Warehouse;
import io.hiveingestion.runtime.job.LocalJob;
import io.hiveingestion.runtime.plan.Plan;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.metastore.api.Table;
import org.junit.jupiter.api.Test;

class ReloadTest {
  private final List<Dimension> copies = new ArrayList<>();
  private final Room room = new Room(400 << 20);
  private Instant now = Instant.now();

  @Test
  void anUnchangedTableIsLoadedOnce() throws IOException {
    Follower follower = follow(new TextTable("id int").write("a", "1").aged());

    lookAfter(follower, 0, 10, 10_000);

    assertThat(copies).hasSize(1);
  }

  @Test
  void noStepOfASlowOverwriteIsLoaded() throws IOException {
    TextTable table = new TextTable("id int").write("a", "1").write("b", "2").aged();
    Follower follower = follow(table);
    lookAfter(follower, 0);

    Path staging = Files.createDirectory(table.folder.resolve("_temporary"));
    Files.delete(table.folder.resolve("a"));
    lookAfter(follower, 10, 10);
    Files.delete(table.folder.resolve("b"));
    lookAfter(follower, 10, 1800);
    table.write("c", "1");
    lookAfter(follower, 10, 30);
    table.write("d", "2");
    Files.delete(staging);
    lookAfter(follower, 10);
    assertThat(copies).hasSize(1);

    lookAfter(follower, 3);
    assertThat(copies).hasSize(2);
  }

  @Test
  void aTableThatStaysEmptyIsBelieved() throws IOException {
    TextTable table = new TextTable("id int").write("a", "1").aged();
    Follower follower = follow(table);
    lookAfter(follower, 0);

    Files.delete(table.folder.resolve("a"));
    lookAfter(follower, 1, 29);
    assertThat(copies).hasSize(1);

    lookAfter(follower, 1);
    assertThat(copies).hasSize(2);
    assertThat(room.taken()).isZero();
  }

  @Test
  void aFirstLoadWaitsForAnOverwrite() throws IOException {
    TextTable table = new TextTable("id int");
    Follower follower = follow(table);
    lookAfter(follower, 10, 10);
    assertThat(copies).isEmpty();

    table.write("a", "1");
    lookAfter(follower, 1, 3);
    assertThat(copies).hasSize(1);
  }

  @Test
  void aTableThatDoesNotFitIsNamedWithItsSizeAndTheSetting() throws IOException {
    TextTable table = new TextTable("id int").write("a", lines(100_000, String::valueOf)).aged();
    Room small = new Room(1 << 20);
    Follower follower =
        new Follower(specOf(table.joined("keys: {id: id}", "id INT")), small, copies::add);

    assertThatThrownBy(() -> follower.look(now))
        .hasMessageContainingAll(
            table.name + " takes 3 MB", "100000 rows", "spec.runtime.memory", "-Xmx");
    assertThat(small.taken()).isZero();
  }

  @Test
  void theOldCopyServesWhileTheMetastoreIsDown() throws IOException {
    TextTable table = new TextTable("id int").write("a", "1").aged();
    DimensionSpec real = specOf(table.joined("keys: {id: id}", "id INT"));
    AtomicBoolean down = new AtomicBoolean();
    AtomicInteger refused = new AtomicInteger();
    Warehouse flaky =
        new WatchedWarehouse(
            real.warehouse(),
            (method, arguments, done) -> {
              if (down.get()) {
                refused.incrementAndGet();
                throw IngestionException.of(Failure.Reason.METASTORE_UNAVAILABLE, "It is down.");
              }
            });
    SharedDimension shared =
        SharedDimension.acquire(
            new DimensionSpec(
                flaky,
                real.table(),
                real.partitions(),
                real.keys(),
                real.columns(),
                Duration.ofMillis(100)));
    Dimension old = shared.current();

    down.set(true);
    table.write("b", "2");
    await().until(() -> refused.get() > 4);
    assertThat(shared.current()).isSameAs(old);

    down.set(false);
    await().atMost(Ingestion.PATIENCE).until(() -> shared.current() != old);
    shared.release();
  }

  @Test
  void aColumnInUseThatChangesItsTypeIsNamed() throws IOException {
    TextTable table = new TextTable("id int").write("a", "1").aged();
    Follower follower = follow(table);
    lookAfter(follower, 0);

    try (Metastore metastore = TextTable.metastore()) {
      Table altered = metastore.existingTable(table.name);
      altered.getSd().getCols().getFirst().setType("string");
      metastore.alter(altered);
    }

    assertThatThrownBy(() -> lookAfter(follower, 1, 3))
        .hasMessageContaining("no longer has the column `id` INT");
  }

  @Test
  void aMillionProductsTakeLessThan150Megabytes() throws IOException {
    TextTable table =
        new TextTable(
            "product_id string",
            "user_name string",
            "unit_price decimal(10,4)",
            "pv_count bigint",
            "like_count bigint",
            "comment_count bigint",
            "update_user string");
    table
        .write(
            "a",
            lines(
                1_000_000, i -> "product-" + i + ",user-" + i + ",9.22,20211122,1122,2021,editor"))
        .aged();
    Follower follower =
        new Follower(
            specOf(table.joined("keys: {user_name: name1}", "name1 STRING")), room, copies::add);
    long before = liveBytes();

    lookAfter(follower, 0);

    assertThat(liveBytes() - before).isBetween(room.taken() / 2, 150_000_000L);
    assertThat(copies).hasSize(1);
  }

  @Test
  void recordsSeeTheOldPriceAndThenTheNewOneAndNeverAMiss() throws IOException {
    TextTable table = new TextTable(List.of("dt string"), "id int", "price int");
    table.partition("1").partition("2").write("1/a", "1,9").write("2/a", "1,10").aged();
    Ingestion ingestion =
        new Ingestion(
            table
                .joined("keys: {id: id}, partitions: latest, refreshInterval: 200ms", "id INT")
                .select("price"));

    try (var _ = ingestion.start()) {
      sendUntil(ingestion, "10");
      Files.delete(table.folder.resolve("2/a"));
      long before = count(ingestion);
      await()
          .atMost(Ingestion.PATIENCE)
          .until(() -> count(ingestion.send("{\"id\":1}")) > before + 5);
      table.write("2/b", "1,11");
      sendUntil(ingestion, "11");
    }

    assertThat(ingestion.query("SELECT DISTINCT price FROM t"))
        .containsExactlyInAnyOrder("10", "11");
  }

  @Test
  void fourSubtasksShareOneCopyOfTheColumnsInUseUntilTheJobEnds() throws IOException {
    int rows = Integer.getInteger("dimension.rows", 100_000);
    TextTable table =
        new TextTable(
            IntStream.range(0, 40).mapToObj(i -> "c" + i + " int").toArray(String[]::new));
    String unused = ",1".repeat(37);
    table
        .write("a", lines(rows, i -> (i + 2) + ",0,0" + unused))
        .write("b", "1,0,0" + unused)
        .aged();
    long others = Room.OF_THIS_JVM.taken();
    Ingestion ingestion =
        new Ingestion(
            table
                .joined("keys: {c0: id}, refreshInterval: 200ms", "id INT")
                .select("c1 AS price", "c2")
                .with("runtime.parallelism", "4"),
            4);

    try (LocalJob job = ingestion.start()) {
      sendUntil(ingestion, "0");
      for (int price = 1; price <= 3; price++) {
        table.write("b" + price, "1," + price + ",0" + unused);
        sendUntil(ingestion, String.valueOf(price));
        assertThat(Room.OF_THIS_JVM.taken() - others).isBetween(20L * rows, 40L * rows);
      }
      assertThat(job.status().failure()).isEmpty();
    }

    await().until(() -> Room.OF_THIS_JVM.taken() == others);
  }

  private static void sendUntil(Ingestion ingestion, String price) {
    await()
        .atMost(Ingestion.PATIENCE)
        .until(() ->
            count(ingestion.send("{\"id\":1}")) > 0
                && ingestion.query("SELECT price FROM t").contains(price));
  }

  private static long count(Ingestion ingestion) {
    return Long.parseLong(ingestion.query("SELECT count(*) FROM t").getFirst());
  }

  private Follower follow(TextTable table) {
    return new Follower(specOf(table.joined("keys: {id: id}", "id INT")), room, copies::add);
  }

  private void lookAfter(Follower follower, int... seconds) {
    for (int step : seconds) {
      now = now.plusSeconds(step);
      follower.look(now);
    }
  }

  private static DimensionSpec specOf(TestSpec spec) {
    Plan plan = spec.plan();
    return DimensionSpec.of(plan, plan.joins().getFirst());
  }

  private static List<String> lines(int count, IntFunction<String> line) {
    return new AbstractList<>() {
      @Override
      public String get(int index) {
        return line.apply(index);
      }

      @Override
      public int size() {
        return count;
      }
    };
  }

  private static long liveBytes() {
    ManagementFactory.getMemoryMXBean().gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }
}
