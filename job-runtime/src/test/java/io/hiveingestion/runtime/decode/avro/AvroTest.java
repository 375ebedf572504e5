package io.hiveingestion.runtime.decode.avro;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import io.hiveingestion.crds.spec.AvroSpec;
import io.hiveingestion.runtime.Datasets;
import io.hiveingestion.runtime.Outcome;
import io.hiveingestion.runtime.TestSpec;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.generic.GenericDatumReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AvroTest {
  private static final Schema ID =
      Avro.record("{'name':'id','type':'int'},{'name':'note','type':'string'}");

  /** Case M1, in Avro. */
  @Test
  void aRecordThatIsCutOrHasATailIsADeadLetter() {
    byte[] good = Avro.message(ID, "{'id':1,'note':'abc'}");

    Outcome outcome =
        Outcome.of(
            Avro.spec(ID),
            List.of(
                good,
                Arrays.copyOf(good, good.length - 1),
                good,
                Avro.framed(1, good),
                new byte[0]));

    assertThat(outcome.rows()).containsExactly("1|abc", "1|abc");
    assertThat(outcome.deadLetters).hasSize(2).allMatch(letter -> letter.startsWith("MALFORMED"));
    assertThat(outcome.counts.control()).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'long'   | 2147483647 | INT          | 2147483647
          'long'   | 2147483648 | INT          | BAD_VALUE v: '2147483648' is out of range for INT. Use a wider type.
          'long'   | 1741529106 | TIMESTAMP    | 2025-03-09 22:05:06
          'int'    | 7          | DECIMAL(3,1) | 7.0
          'int'    | 1          | BOOLEAN      | true
          'double' | 1.5        | INT          | BAD_VALUE v: '1.5' would be rounded as INT. Use a DECIMAL with more decimal places, or DOUBLE.
          'string' | ' 12 '     | INT          | 12
          'string' | '[1,2]'    | ARRAY<INT>   | [1, 2]
          'bytes'  | 'AB'       |              | AB
          ['null','int','string'] | {'int':5} | | 5
          ['int','long']          | {'int':5} | | 5
          {'type':'enum','name':'E','symbols':['A','B']}                       | 'B'              |              | B
          {'type':'bytes','logicalType':'decimal','precision':5,'scale':2}     | '\\u00f81'       |              | -19.99
          {'type':'bytes','logicalType':'decimal','precision':5,'scale':2}     | '\\u00f81'       | DECIMAL(6,3) | -19.990
          {'type':'bytes','logicalType':'decimal','precision':5,'scale':2}     | '\\u00f81'       | DECIMAL(3,2) | BAD_VALUE v: '-19.99' is out of range for DECIMAL(3, 2). Use a wider type.
          {'type':'int','logicalType':'date'}                                  | 20156            |              | 2025-03-09
          {'type':'int','logicalType':'date'}                                  | 20156            | INT          | 20156
          {'type':'int','logicalType':'time-millis'}                           | 50706789         |              | 14:05:06.789
          {'type':'long','logicalType':'timestamp-micros'}                     | 1741529106789012 |              | 2025-03-09 22:05:06.789012
          {'type':'long','logicalType':'timestamp-millis'}                     | -1               | TIMESTAMP    | 1970-01-01 07:59:59.999
          {'type':'long','logicalType':'timestamp-millis'}                     | 1741529106789    | STRING       | 2025-03-09T14:05:06.789Z
          {'type':'long','logicalType':'local-timestamp-millis'}               | 1741529106789    |              | 2025-03-09 14:05:06.789
          {'type':'long','connect.name':'io.debezium.time.MicroTimestamp'}     | 1741529106789012 |              | 2025-03-09 14:05:06.789012
          {'type':'fixed','name':'U','size':16,'logicalType':'uuid'}           | 'aaaabbbbccccdddd' |            | 61616161-6262-6262-6363-636364646464
          {'type':'map','values':['null','double']}                            | {'a':{'double':1.5},'b':null} | STRING | {"a":1.5,"b":null}
          {'type':'map','values':'int'}                                        | {'a':1,'z':2}    | ROW<a INT>   | {'a': 1}
          {'type':'record','name':'N','fields':[{'name':'a','type':'int'}]}    | {'a':1}          | MAP<STRING,INT> | {a=1}
          """)
  void aValueIsWhatItsTextWouldBeInAnotherFormat(
      String avroType, String value, String columnType, String expected) {
    Schema schema = Avro.record("{'name':'v','type':" + avroType + "}");
    TestSpec spec = columnType == null ? Avro.spec(schema) : Avro.spec(schema, "v " + columnType);

    Outcome outcome =
        Outcome.of(
            spec.with("timeZone", "Asia/Shanghai"),
            List.of(Avro.message(schema, "{'v':" + value + "}")));

    assertThat(outcome.deadLetters.isEmpty() ? outcome.rows() : outcome.deadLetters)
        .containsExactly(expected);
  }

  @Test
  void aFloatKeepsItsExactValueInADouble() {
    Schema schema = Avro.record("{'name':'v','type':'float'}");

    Outcome outcome =
        Outcome.of(Avro.spec(schema, "v DOUBLE"), List.of(Avro.message(schema, "{'v':19.99}")));

    assertThat(outcome.rows()).containsExactly("19.989999771118164");
  }

  @Test
  void pathsAndLooseNamesWorkAndTheRestIsUnknown() {
    Schema schema =
        Avro.record(
            """
            {'name':'userId','type':'int'},
            {'name':'tags','type':{'type':'map','values':'string'}},
            {'name':'items','type':{'type':'array','items':{'type':'record','name':'I','fields':[
              {'name':'sku','type':'string'},{'name':'qty','type':'int'}]}}},
            {'name':'extra','type':['null','I']}
            """);
    TestSpec spec =
        Avro.spec(
            schema,
            "user_id INT",
            "{name: pod, type: STRING, path: 'tags.`k8s.pod`'}",
            "{name: sku, type: STRING, path: 'items[1].sku'}",
            "items ARRAY<ROW<sku STRING>>");
    byte[] message =
        Avro.message(
            schema,
            "{'userId':7,'tags':{'a':'x','k8s.pod':'p'},'items':[{'sku':'a','qty':1},{'sku':'b','qty':2}],'extra':null}");

    Outcome outcome = Outcome.of(spec, List.of(message));

    assertThat(outcome.rows()).containsExactly("7|p|b|[{'sku': a}, {'sku': b}]");
    assertThat(outcome.fields.unknown()).containsOnly(entry("items.qty", 1L), entry("extra", 1L));
  }

  @Test
  @Timeout(20)
  void whatAFewBytesClaimIsRefusedQuickly() {
    Schema schema =
        Avro.record(
            "{'name':'id','type':'int'},{'name':'next','type':['null','R']},{'name':'nulls','type':{'type':'array','items':'null'}}");
    byte[] deep = new byte[100_000];
    Arrays.fill(deep, (byte) 2);
    byte[] endless = HexFormat.of().parseHex("0200" + "80808008".repeat(1000) + "00");

    for (TestSpec spec : List.of(Avro.spec(schema), Avro.spec(schema, "id INT"))) {
      assertThat(Outcome.of(spec, List.of(deep, endless)).deadLetters)
          .hasSize(2)
          .allMatch(letter -> letter.startsWith("TOO_LARGE"));
    }
  }

  @Test
  void aWrongSpecIsNamed() {
    assertThat(Avro.spec(ID, "notes STRING").problems())
        .containsExactly(
            "spec.source.columns[0].name: 'notes' is not a field of the Avro schema. Did you mean 'note'?");
    assertThat(
            Avro.spec(ID)
                .with("source.avro.schema", "'{\"type\":\"Missing\"}'")
                .select("id")
                .problems())
        .singleElement()
        .asString()
        .startsWith("spec.source.avro.schema: is not an Avro schema");
    assertThat(TestSpec.of().with("source.format", "avro").problems())
        .containsExactly("spec.source.avro: " + AvroSpec.NO_SCHEMA);
    assertThat(
            Avro.spec(ID)
                .with(
                    "source.avro.schemaRegistry",
                    "{url: 'https://me:hunter2@127.0.0.1', username: me, caCertificates: x}")
                .problems())
        .hasSize(3)
        .noneMatch(problem -> problem.contains("hunter2"));
  }

  @Test
  void aDayOfFlightsGivesItsKnownSums() throws IOException {
    File file =
        Datasets.folder("airline-avro").resolve("airlineStats_data_2014-01-01.avro").toFile();
    List<byte[]> messages = new ArrayList<>();
    Schema schema;
    try (DataFileReader<Object> flights = new DataFileReader<>(file, new GenericDatumReader<>())) {
      schema = flights.getSchema();
      flights.forEach(flight -> messages.add(Avro.encode(flights.getSchema(), flight)));
    }

    Outcome all = Outcome.of(Avro.spec(schema), messages);

    assertThat(all.deadLetters).isEmpty();
    assertThat(
            all.query(
                """
                SELECT count(*), count(*) FILTER (flightdate = '2014-01-01'), sum(distance),
                  count(*) - count(arrdelay), sum(arrdelay), sum(cancelled), count(DISTINCT carrier),
                  sum(len(randomairports)), count(*) FILTER (len(divairports) = 0) FROM t
                """))
        .containsExactly("289|289|259468|48|4283|10|14|4014|248");
    assertThat(
            Outcome.of(Avro.spec(schema, "arr_delay INT"), messages)
                .query("SELECT sum(arr_delay) FROM t"))
        .containsExactly("4283");
  }
}
