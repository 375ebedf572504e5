package io.hiveingestion.runtime.decode;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hiveingestion.crds.status.Counts;
import io.hiveingestion.runtime.Outcome;
import io.hiveingestion.runtime.TestSpec;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The envelopes of the change formats. Messages are written with ' for ". */
class ChangeTest {
  @Test
  void debeziumGivesTheOldRowOfADeleteAndCountsControlMessages() {
    Outcome outcome =
        run(
            spec("debezium", "id INT"),
            "{'op':'d','before':{'id':7},'after':null,'ts_ms':1741529106789}",
            null,
            "{'ts_ms':1741529106789}",
            "{'schema':{'type':'struct'},'payload':{'ts_ms':1741529106789}}",
            "{'schema':null,'payload':null}",
            "{'source':{'db':'a'},'databaseName':'a','ddl':'DROP TABLE b','tableChanges':[]}",
            "{'status':'BEGIN','id':'571','event_count':null,'data_collections':null}",
            "{'op':'m','message':{'prefix':'a','content':'Ymfy'}}");

    assertThat(outcome.rows()).containsExactly("7|delete|2025-03-09 14:05:06.789|0");
    assertThat(outcome.counts.control()).isEqualTo(7);
  }

  @Test
  void anUpdateNeedsNoOldRowButADeleteDoes() {
    Outcome outcome =
        run(
            spec("debezium", "id INT", "qty INT").select("id", "qty", "cdc_op"),
            "{'op':'u','before':null,'after':{'id':7,'qty':2},'ts_ms':1741529106789}",
            "{'op':'d','before':null,'after':null,'ts_ms':1741529106789}");

    assertThat(outcome.rows()).containsExactly("7|2|update");
    assertThat(outcome.deadLetters)
        .singleElement()
        .asString()
        .contains("The delete carries no row");
  }

  @Test
  void theChangeTimeIsTheEventTime() {
    Outcome outcome =
        run(
            spec("debezium", "id INT")
                .with("timeZone", "Asia/Shanghai")
                .with("sink.partitionBy", "[{name: dt, timeFormat: yyyy-MM-dd}]"),
            "{'op':'c','after':{'id':1},'source':{'ts_ms':1600000000000},'ts_ms':1700000000000}",
            "{'op':'r','after':{'id':2},'source':{'ts_ms':0},'ts_ms':1700000000000}",
            "{'op':'c','after':{'id':3}}");

    assertThat(outcome.partitions).containsExactly(List.of("2020-09-13"), List.of("2023-11-15"));
    assertThat(outcome.deadLetters)
        .singleElement()
        .asString()
        .startsWith("BAD_EVENT_TIME cdc_time");
  }

  @Test
  void canalGivesARowForEachOfItsData() {
    Outcome outcome =
        run(
            spec("canal", "id INT", "qty INT", "bin BINARY"),
            "{'type':'UPDATE','es':1741529106000,'data':[{'id':'1','qty':'5'},{'id':'2','qty':null}],'old':[{'qty':null},{'qty':'8'}]}",
            "{'type':'INSERT','es':1741529106000,'data':[{'id':'3','bin':'ÿ\\u0000A'}],'old':[null]}",
            "{'type':'ALTER','isDdl':true,'data':null}",
            "{'type':'QUERY','isDdl':false,'data':null}");

    assertThat(outcome.rows())
        .containsExactly(
            "1|5|NULL|update|2025-03-09 14:05:06|0",
            "2|NULL|NULL|update|2025-03-09 14:05:06|1",
            "3|NULL|\\xFF\\x00A|insert|2025-03-09 14:05:06|1000000");
    assertThat(outcome.counts.control()).isEqualTo(2);
  }

  @Test
  void maxwellsBootstrapIsASnapshot() {
    Outcome outcome =
        run(
            spec("maxwell", "id INT"),
            "{'type':'bootstrap-start','data':{}}",
            "{'type':'bootstrap-insert','ts':1741529106,'data':{'id':4}}",
            "{'type':'bootstrap-complete','data':{}}",
            "{'type':'table-alter','ts':1741529106000,'def':{}}");

    assertThat(outcome.rows()).containsExactly("4|snapshot|2025-03-09 14:05:06|1000000");
    assertThat(outcome.counts.control()).isEqualTo(3);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          maxwell | {'type':'insert','ts':1741529106,'data':{'paid_at':'%s'}}
          canal   | {'type':'INSERT','es':1741529106000,'data':[{'paid_at':'%s'}]}
          """)
  void impossibleDatesFitOnlyAString(String format, String message) {
    List<String> dates = List.of("0000-00-00 00:00:00", "2025-02-30 10:00:00");
    String[] messages = dates.stream().map(message::formatted).toArray(String[]::new);

    assertThat(run(spec(format, "paid_at TIMESTAMP"), messages).deadLetters)
        .hasSize(2)
        .allMatch(letter -> letter.startsWith("BAD_VALUE paid_at:"));
    assertThat(run(spec(format, "paid_at STRING").select("paid_at"), messages).rows())
        .isEqualTo(dates);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          debezium | {'id':1,'ts_ms':1741529106789}                    | has no 'op'
          debezium | {'id':1,'status':'END'}                           | has no 'op'
          debezium | {}                                                | has no 'op'
          debezium | [1]                                               | is not a record
          debezium | {'op':'x','after':{'id':1}}                       | op: 'x' is no kind of change
          debezium | {'op':'t'}                                        | truncated
          debezium | {'op':'c','after':{}}                             | none of the columns
          debezium | {'op':'c','after':5}                              | is not a record
          debezium | {'op':'c','op':'d','after':{'id':1}}              | two keys
          debezium | {'op':'c','after':{'id':1}} x                     | follows the end
          canal    | {'type':'INSERT','isDdl':false,'data':null}       | The insert carries no row
          canal    | {'type':'DELETE','data':[]}                       | The delete carries no row
          canal    | {'type':'INSERT','data':[{'id':'1'},null]}        | is not a record
          canal    | {'type':'INSERT','data':[{'bin':'代'}]}           | bin: '代' is text
          canal    | {'type':'insert','data':{'id':1}}                 | no kind of change from Canal
          maxwell  | {'type':'update','old':{'id':1}}                  | The update carries no row
          maxwell  | {'type':'insert','ts':1741529106789,'data':{'id':1}} | cdc_time: '1741529106789' is outside
          """)
  void whatIsNoChangeWithARowIsADeadLetter(String format, String message, String cause) {
    assertThat(run(spec(format, "id INT", "bin BYTES"), message).deadLetters)
        .singleElement()
        .asString()
        .contains(cause);
  }

  @ParameterizedTest
  @CsvSource({
    "orders, 2",
    "shop.orders, 1",
    "public\\.orders, 1",
    "old\\.public\\..*, 1",
    "order, 0"
  })
  void tablePatternPicksBeforeAnyValueIsTyped(String pattern, int picked) {
    String change = "{'after':{'id':%s},'op':'c','ts_ms':1741529106789,'source':{%s}}";
    Outcome outcome =
        run(
            spec("debezium", "id INT").with("source.debezium.tablePattern", pattern),
            change.formatted("1", "'db':'shop','table':'orders'"),
            change.formatted("'A1'", "'db':'shop','table':'users'"),
            change.formatted("2", "'db':'old','schema':'public','table':'orders'"),
            change.formatted("3", "'db':'shop'"));

    assertThat(outcome.counts).isEqualTo(new Counts(4, picked, 3 - picked, 0, 1, 0, 0, 0));
    assertThat(outcome.deadLetters).singleElement().asString().contains("names no table");
  }

  @Test
  void fieldsComeInAnyOrderAndSchemasInAnyNumber() {
    Random random = new Random(5);
    List<String> messages = new ArrayList<>();
    List<String> expected = new ArrayList<>();
    for (int round = 0; round < 2000; round++) {
      int table = random.nextInt(400);
      BigDecimal price = BigDecimal.valueOf(random.nextInt(), table % 5);
      String bytes = Base64.getEncoder().encodeToString(price.unscaledValue().toByteArray());
      String payload =
          shuffled(
              random,
              "'op':'u'",
              "'before':{'price':'AA=='}",
              "'after':{'price':'" + bytes + "'}",
              "'source':"
                  + shuffled(
                      random, "'db':'shop'", "'table':'t" + table + "'", "'ts_ms':1741529106789"));
      String schema =
          "{'name':'t%d','fields':[{'field':'after','fields':[{'field':'price','name':'org.apache.kafka.connect.data.Decimal','parameters':{'scale':'%d'}}]}]}"
              .formatted(table, price.scale());
      messages.add(shuffled(random, "'schema':" + schema, "'payload':" + payload));
      expected.add(price.setScale(4).toPlainString() + "|shop|t" + table);
    }
    TestSpec spec =
        spec(
                "debezium",
                "price DECIMAL(14,4)",
                "{name: db, type: STRING, metadata: database}",
                "{name: tbl, type: STRING, metadata: table}")
            .select("price", "db", "tbl");

    assertThat(run(spec, messages.toArray(String[]::new)).rows()).isEqualTo(expected);
  }

  @Test
  void aDamagedMessageIsAccountedForAndHarmsNoOther() {
    byte[] good =
        ("{'schema':{'fields':[{'field':'after','fields':[{'field':'d','name':'io.debezium.time.Date'},{'field':'p','name':'io.debezium.data.VariableScaleDecimal'}]}]},"
                + "'payload':{'op':'c','ts_ms':1741529106789,'after':{'d':20156,'p':{'scale':4,'value':'erg='}}}}")
            .replace('\'', '"')
            .getBytes(UTF_8);
    Random random = new Random(5);
    List<byte[]> messages = new ArrayList<>();
    for (int round = 0; round < 5000; round++) {
      byte[] damaged =
          Arrays.copyOf(
              good, random.nextInt(4) == 0 ? 1 + random.nextInt(good.length) : good.length);
      damaged[random.nextInt(damaged.length)] =
          random.nextBoolean() ? good[random.nextInt(good.length)] : (byte) random.nextInt();
      messages.add(damaged);
      messages.add(good);
    }
    Outcome outcome =
        Outcome.of(
            spec(
                "debezium",
                "d DATE",
                "p DECIMAL(9,4)",
                "{name: n, type: BIGINT, metadata: offset}"),
            messages);

    assertThat(outcome.counts.records()).isEqualTo(messages.size());
    assertThat(outcome.query("SELECT d::VARCHAR, p, count(*) FROM t WHERE n % 2 = 1 GROUP BY ALL"))
        .containsExactly("2025-03-09|3.1416|5000");
  }

  static TestSpec spec(String format, String... columns) {
    return TestSpec.of(columns).with("source.format", format);
  }

  static Outcome run(TestSpec spec, String... messages) {
    return Outcome.of(
        spec,
        Stream.of(messages)
            .map(message -> message == null ? null : message.replace('\'', '"'))
            .toArray(String[]::new));
  }

  private static String shuffled(Random random, String... fields) {
    Collections.shuffle(Arrays.asList(fields), random);
    return "{" + String.join(",", fields) + "}";
  }
}
