package io.hiveingestion.runtime.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import io.hiveingestion.crds.check.InvalidSpecException;
import io.hiveingestion.crds.check.Problems;
import io.hiveingestion.crds.check.ResourceFile;
import io.hiveingestion.runtime.TestSpec;
import io.hiveingestion.runtime.decode.FieldPath;
import io.hiveingestion.runtime.decode.TextConverter;
import io.hiveingestion.runtime.decode.avro.Avro;
import io.hiveingestion.runtime.hive.read.HiveText;
import io.hiveingestion.runtime.plan.PlanContext;
import io.hiveingestion.runtime.plan.Planner;
import io.hiveingestion.runtime.plan.Unchecked;
import io.hiveingestion.runtime.row.Rejection;
import io.hiveingestion.runtime.row.TypeParser;
import io.hiveingestion.runtime.row.Value;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.avro.Schema;

/**
 * A parser of the project's own, with a sound input for it. Its check returns whether an input was
 * accepted, and throws if the parser did wrong.
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record Parser(byte[] seed, Predicate<byte[]> check) {
  static final List<String> NAMES =
      List.of(
          "json",
          "csv",
          "avro",
          "debezium",
          "canal",
          "maxwell",
          "values",
          "type",
          "path",
          "resource",
          "hive-text");

  private static final String ROW =
      "{'skip':[1.5e3,{'a':'\\n'},true],'id':1234,'text':'café \\'代\\u53f7\\'','price':19.99,'ts':'2025-03-09T14:05:06+01:00','tags':['a',null],'geo':'{\\'lat\\':1.5,\\'by\\':{\\'k\\':true}}'}";
  private static final Schema SCHEMA =
      Avro.record(
          """
          {'name':'skip','type':{'type':'map','values':['null','R','float',{'type':'enum','name':'E','symbols':['A','B']}]}},
          {'name':'id','type':'long'},{'name':'text','type':['null','string']},
          {'name':'price','type':{'type':'bytes','logicalType':'decimal','precision':9,'scale':2}},
          {'name':'ts','type':{'type':'long','logicalType':'timestamp-micros'}},
          {'name':'tags','type':{'type':'array','items':['string','R',{'type':'int','logicalType':'date'},{'type':'long','logicalType':'time-micros'}]}},
          {'name':'geo','type':{'type':'record','name':'G','fields':[{'name':'lat','type':'double'},{'name':'by','type':{'type':'map','values':'boolean'}}]}}
          """);

  /**
   * @param compares whether the change formats are held to a reference, which knows only their
   *     usual envelopes
   */
  static Parser named(String name, boolean compares) {
    return switch (name) {
      case "json" -> format(name, "[" + ROW + "]", References::ofJson, true);
      case "csv" ->
          format(
              name,
              "id,text,price,ts,tags,geo\r\n1234,'café, ''代号''',19.99,2025-03-09 14:05,'[''a'']',\n7,plain,,,,",
              References::ofCsv,
              true);
      case "avro" ->
          new Parser(
              Avro.message(
                  SCHEMA,
                  "{'skip':{'k':{'E':'B'},'l':null},'id':1234,'text':{'string':'café 代号'},'price':'\\u0007A','ts':1741529106789012,'tags':[{'string':'a'},{'int':5}],'geo':{'lat':1.5,'by':{'k':true}}}"),
              new MessageCheck(
                      Avro.spec(SCHEMA, MessageCheck.COLUMNS),
                      message -> References.ofAvro(message, SCHEMA))
                  ::agreesOn);
      case "debezium" ->
          format(
              name,
              "{'schema':{'fields':[{'field':'after','fields':[{'field':'price','name':'org.apache.kafka.connect.data.Decimal','parameters':{'scale':'2'}},{'field':'ts','name':'io.debezium.time.MicroTimestamp'}]}]},"
                  + "'payload':{'op':'u','ts_ms':1741529106789,'before':{'id':1},'after':{'id':1234,'text':'café','price':'B88=','ts':1741529106789012}}}",
              References::ofDebezium,
              compares);
      case "canal" ->
          format(
              name,
              "{'type':'INSERT','es':1741529106789,'data':[" + ROW + "]}",
              message -> References.ofChange(message, "data"),
              compares);
      case "maxwell" ->
          format(
              name,
              "{'type':'insert','ts':1741529106,'data':" + ROW + "}",
              message -> References.ofChange(message, "data"),
              compares);
      case "values" -> values();
      case "type" ->
          text(
              "MAP<STRING, ARRAY<STRUCT<`a b`:DECIMAL(5,2), c ROW(d TIMESTAMP(3))>>>",
              TypeParser::parse);
      case "path" -> text("$.items[12].tags.`k8s.pod`", FieldPath::parse);
      case "resource" -> resource();
      case "hive-text" ->
          new Parser(
              "7\u0001a\\nb\u00011\u0002\\N\u0001k\u00032025-03-09".getBytes(UTF_8),
              refusing(Rejection.class, HiveText.parser()));
      default -> throw new IllegalArgumentException("Choose one of " + NAMES);
    };
  }

  private static Parser format(
      String name, String seed, Function<byte[], List<JsonObject>> reference, boolean compares) {
    MessageCheck check =
        new MessageCheck(TestSpec.of(MessageCheck.COLUMNS).with("source.format", name), reference);
    return new Parser(
        seed.replace('\'', '"').getBytes(UTF_8), compares ? check::agreesOn : check::accepts);
  }

  /** Each word goes to every simple type. */
  private static Parser values() {
    ZoneId zone = ZoneId.of("America/New_York");
    List<Predicate<byte[]>> converters =
        Stream.of(
                "INT",
                "DECIMAL(38,9)",
                "FLOAT",
                "BOOLEAN",
                "DATE",
                "TIME",
                "TIMESTAMP",
                "TIMESTAMP_LTZ",
                "CHAR(3)",
                "DOUBLE 1.234,5",
                "TIMESTAMP epochSeconds",
                "TIMESTAMP epochNanos",
                "DATE dd/MM/yyyy")
            .map(column -> column.split(" ", 2))
            .map(parts ->
                TextConverter.fromBytes(
                    TypeParser.parse(parts[0]), parts.length > 1 ? parts[1] : null, zone))
            .map(converter ->
                refusing(
                    Rejection.class, text -> converter.convert(text, 0, text.length, new Value())))
            .toList();
    return new Parser(
        "2025-03-09T14:05:06.789+01:00|1741529106789|-1.25e3|1.234,5|03/04/2025".getBytes(UTF_8),
        input ->
            Pattern.compile("\\|")
                .splitAsStream(new String(input, ISO_8859_1))
                .map(word ->
                    converters.stream()
                            .filter(converter -> converter.test(word.getBytes(ISO_8859_1)))
                            .count()
                        > 0)
                .reduce(true, Boolean::logicalAnd));
  }

  private static Parser resource() {
    String seed =
        """
        apiVersion: hiveingestion.io/v1alpha1
        kind: HiveIngestion
        metadata: {name: &n orders}
        spec:
          source:
            kafka: {bootstrapServers: "127.0.0.1:1", topics: [*n], startFrom: 2025-03-09}
            columns:
              - {name: ts, type: TIMESTAMP, required: true}
            eventTime: {maxDelay: 1m30s}
          sink: {table: a.b, partitionBy: [{name: dt, timeFormat: yyyy}], maxPartitions: 5}
          deadLetters: {retention: 30d}
          runtime: {memory: 1Gi}
          timeZone: UTC
          hive: {metastoreUri: "thrift://127.0.0.1:1"}
        """;
    return new Parser(
        seed.getBytes(UTF_8),
        refusing(
            InvalidSpecException.class,
            yaml -> {
              Problems problems = new Problems();
              Planner.plan(ResourceFile.parse(yaml, problems), problems, PlanContext.offline(null));
            }));
  }

  private static Parser text(String seed, Consumer<String> parser) {
    return new Parser(
        seed.getBytes(UTF_8),
        refusing(IllegalArgumentException.class, text -> parser.accept(new String(text, UTF_8))));
  }

  /** For a parser that may refuse an input in this one way. */
  private static Predicate<byte[]> refusing(
      Class<? extends RuntimeException> refusal, Consumer<byte[]> parser) {
    return input -> {
      try {
        parser.accept(input);
        return true;
      } catch (RuntimeException e) {
        if (e.getClass() != refusal && !(e instanceof Unchecked)) {
          throw e;
        }
        return false;
      }
    };
  }
}
