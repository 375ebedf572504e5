package io.hiveingestion.runtime.join;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hiveingestion.runtime.Ingestion;
import io.hiveingestion.runtime.IngestionException;
import io.hiveingestion.runtime.Outcome;
import io.hiveingestion.runtime.TestSpec;
import io.hiveingestion.runtime.plan.Expression;
import io.hiveingestion.runtime.plan.Plan;
import io.hiveingestion.runtime.plan.Planner;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JoinTest {
  @Test
  void aLeftJoinGivesARowForEachMatchAndNullsForAMiss() throws IOException {
    TextTable table =
        new TextTable("id bigint", "tag string")
            .write("a", "1,one", "2,two", "1,uno", "\\N,none", "x,unreadable")
            .aged();
    TestSpec spec = table.joined("keys: {id: id}", "id INT");

    Outcome outcome = Outcome.of(spec, "{\"id\":1}", "{\"id\":3}", "{\"id\":null}", "{\"id\":2}");

    assertThat(outcome.rows()).containsExactly("1|one", "1|uno", "3|NULL", "NULL|NULL", "2|two");
    assertThat(spec.plan().outputColumns()).allMatch(c -> c.value() instanceof Expression.Pick);
  }

  @Test
  void aRecordThatMultipliesWithoutBoundIsOneDeadLetter() throws IOException {
    TextTable table =
        new TextTable("id int", "tag string")
            .write("a", Collections.nCopies(3_000, "1,x").toArray(String[]::new))
            .aged();
    TestSpec spec =
        table
            .joined("keys: {id: item}", "items ARRAY<INT>")
            .with("unnest", "{column: items, as: item}");

    Outcome outcome =
        Outcome.of(spec, "{\"items\":" + Collections.nCopies(5_000, 1) + "}", "{\"items\":[1]}");

    assertThat(outcome.counts.rows()).isEqualTo(3_000);
    assertThat(outcome.deadLetters)
        .singleElement()
        .asString()
        .startsWith("TOO_LARGE The record would give more than");
  }

  @Test
  void aMissInAnInnerJoinMakesTheWholeRecordOneDeadLetter() throws IOException {
    TextTable table =
        new TextTable("sku string", "price decimal(5,2)").write("a", "a,1.50", "b,2.00").aged();
    TestSpec spec =
        table
            .joined("type: inner, keys: {sku: item.sku}", "items ARRAY<ROW<sku STRING, n INT>>")
            .with("unnest", "{column: items, as: item}")
            .where("price > 0")
            .select("dim.sku", "dim.price * item.n AS total");

    Outcome outcome =
        Outcome.of(
            spec,
            "{\"items\":[{\"sku\":\"a\",\"n\":3},{\"sku\":\"b\",\"n\":1}]}",
            "{\"items\":[{\"sku\":\"a\",\"n\":1},{\"sku\":\"c\",\"n\":1}]}");

    assertThat(outcome.rows()).containsExactly("a|4.50", "b|2.00");
    assertThat(outcome.deadLetters)
        .singleElement()
        .asString()
        .startsWith("NO_MATCH dim: No row of " + table.name + " has sku = 'c'.");
  }

  @Test
  void theManualsExampleGivesItsRows(@TempDir Path folder) throws IOException {
    TextTable prices =
        new TextTable("sku string", "price decimal(5,2)").write("a", "tea,1.50").aged();
    String manual = Files.readString(Path.of("../docs/joins.md"));
    String yaml =
        between("```yaml", manual, "```")
            .replace("dim.prices", prices.name.toString())
            .replace("thrift://metastore:9083", Ingestion.SANDBOX.metastoreUri());
    byte[] record = between("the record\n`", manual, "`").getBytes(StandardCharsets.UTF_8);

    Plan plan = Planner.plan(Files.writeString(folder.resolve("example.yaml"), yaml));

    assertThat(new Outcome(plan, List.of(Outcome.record(0, null, record))).rows())
        .containsExactly("7|tea|4.50", "7|jam|NULL");
  }

  private static String between(String before, String text, String after) {
    int start = text.indexOf(before) + before.length();
    return text.substring(start, text.indexOf(after, start));
  }

  @Test
  void aJoinCanUseSeveralKeysAndAnEarlierJoin() throws IOException {
    TextTable shops =
        new TextTable("a string", "b string", "city decimal(30,20)")
            .write("a", "x,yz,7", "xy,z,7.5")
            .aged();
    TextTable cities =
        new TextTable("id int", "names array<string>", "founded timestamp", "area double")
            .write("a", "7,Wien\2Vienna,1155-01-02 03:04:05.000006,-414.5")
            .aged();
    TestSpec spec =
        shops
            .joined("keys: {}", "a STRING", "b STRING")
            .with(
                "joins",
                "[{name: shop, table: %s, keys: {a: a, b: LOWER(b)}}, {name: town, table: %s, keys: {id: shop.city}}]"
                    .formatted(shops.name, cities.name))
            .select("a", "town.*");

    assertThat(
            Outcome.of(spec, "{\"a\":\"x\",\"b\":\"YZ\"}", "{\"a\":\"xy\",\"b\":\"z\"}")
                .query("SELECT a, id, names::VARCHAR, microsecond(founded), area FROM t"))
        .containsExactly("x|7|[Wien, Vienna]|5000006|-414.5", "xy|NULL|NULL|NULL|NULL");
  }

  @Test
  void theLatestPartitionIsTheGreatestThatHasFiles() throws IOException {
    TextTable table = new TextTable(List.of("v int"), "id int");
    table
        .partition("9")
        .partition("10")
        .partition("11")
        .write("9/a", "1")
        .write("10/a", "1")
        .aged();

    assertThat(
            Outcome.of(table.joined("keys: {id: id}, partitions: latest", "id INT"), "{\"id\":1}")
                .rows())
        .containsExactly("1|10");
    assertThat(Outcome.of(table.joined("keys: {id: id}", "id INT"), "{\"id\":1}").rows())
        .containsExactlyInAnyOrder("1|9", "1|10");
  }

  @Test
  void anEmptyArrayIsUnnestedToOneRowWithNull() {
    TestSpec spec =
        TestSpec.of("tags ARRAY<STRING>", "id INT").with("unnest", "{column: tags, as: tag}");

    assertThat(
            Outcome.of(
                    spec,
                    "{\"id\":1,\"tags\":[\"a\",\"b\"]}",
                    "{\"id\":2,\"tags\":[]}",
                    "{\"id\":3}")
                .rows())
        .containsExactly("a|1", "b|1", "NULL|2", "NULL|3");
  }

  @Test
  void allProblemsOfAJoinAreToldAtOnce() {
    TestSpec spec =
        new TextTable("id int", "price int")
            .joined("keys: {id: code, prize: code}, refreshInterval: 1ms", "code STRING")
            .select("dim.prise", "dim AS whole");

    assertThat(spec.problems())
        .satisfiesExactly(
            problem -> assertThat(problem).contains("refreshInterval", "too short"),
            problem -> assertThat(problem).contains("keys[id]", "CAST(code AS INT)"),
            problem -> assertThat(problem).contains("keys[prize]", "Did you mean 'price'?"),
            problem -> assertThat(problem).contains("select[0]", "dim.price"),
            problem -> assertThat(problem).contains("select[1]", "is a join, not a value"));
  }

  @Test
  void aMetastoreThatIsDownHidesNoProblemAndIsNotOne() {
    TestSpec spec =
        TestSpec.of("id INT")
            .with("joins", "[{name: dim, table: db.dim, keys: {id: id}}]")
            .select("id", "dim.price", "cost + 1 AS more");

    assertThatThrownBy(spec::plan)
        .isInstanceOf(IngestionException.class)
        .hasMessageContaining("METASTORE_UNAVAILABLE");
    assertThat(spec.with("unnest", "{column: id, as: one}").problems())
        .singleElement()
        .asString()
        .contains("spec.unnest.column", "ARRAY");
  }
}
