package io.hiveingestion.runtime.hive.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.hiveingestion.runtime.Ingestion;
import io.hiveingestion.runtime.TestSpec;
import io.hiveingestion.runtime.hive.TableDefinition;
import io.hiveingestion.runtime.hive.read.StoredTable.Format;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Writes to tables that were there before the job. */
class ExistingTableTest {
  private static final String[] AWKWARD =
      Stream.of("a\nb", "a\1b", "\\N", null)
          .map(text -> JsonNodeFactory.instance.objectNode().put("s", text).toString())
          .toArray(String[]::new);
  private static final String SCHEMA =
      """
      {"type": "record", "name": "r", "fields": [
        {"name": "kind", "type": {"type": "enum", "name": "k", "symbols": ["a", "b"]}},
        {"name": "price", "type": [
          {"type": "fixed", "name": "f", "size": 4, "logicalType": "decimal", "precision": 6, "scale": 2},
          "null"]},
        {"name": "at", "type": ["null", {"type": "long", "logicalType": "timestamp-millis"}]}]}
      """;

  @Test
  void aTextTableWithEscapesHoldsAnyString() throws IOException {
    StoredTable table =
        new StoredTable(Format.TEXT, "s string")
            .with("escape.delim", "\\")
            .with("serialization.escape.crlf", "true")
            .create();

    into(table, "s STRING").send(AWKWARD).run();

    assertThat(bytes(table))
        .isEqualTo("615c6e62" + "0a" + "615c0162" + "0a" + "5c5c4e" + "0a" + "5c4e" + "0a");
  }

  @Test
  void withoutEscapesSuchARecordIsADeadLetterWithAllItsRows() throws IOException {
    StoredTable table = new StoredTable(Format.TEXT, "s string").create();

    into(table, "s STRING").send(AWKWARD).send("[{\"s\":\"good\"},{\"s\":\"bad\\r\"}]").run();

    assertThat(bytes(table)).isEqualTo("5c4e0a");
    assertThat(
            Ingestion.query(
                table.name().deadLetters().toString(),
                "SELECT message FROM t ORDER BY kafka_offset"))
        .satisfiesExactly(
            message -> assertThat(message).startsWith("s: 'a\nb' holds a line break"),
            message -> assertThat(message).startsWith("s: 'a\1b' holds a delimiter"),
            message -> assertThat(message).startsWith("s: '\\N' is this text table's NULL"),
            message -> assertThat(message).startsWith("s: 'bad\r' holds a line break"));
  }

  @Test
  void aTextTableKeepsItsOrderDelimitersAndHeaderAndGainsColumns() throws IOException {
    StoredTable table =
        new StoredTable(Format.TEXT, "gone int", "price decimal(9,3)", "at timestamp", "id bigint")
            .with("field.delim", "|")
            .with("collection.delim", ";")
            .with("serialization.null.format", "-")
            .with("skip.header.line.count", "1")
            .create();
    Ingestion ingestion =
        into(table, "id INT", "tags ARRAY<STRING>", "price DECIMAL(4,1)", "at TIMESTAMP_LTZ(3)");
    ingestion.spec.with("timeZone", "Asia/Shanghai");

    ingestion
        .send("{\"id\":1,\"tags\":[\"a\",\"b\"],\"price\":2.5,\"at\":\"2025-03-09T14:05:06.5Z\"}")
        .run();

    assertThat(new String(HexFormat.of().parseHex(bytes(table)), UTF_8))
        .isEqualTo("gone|price|at|id|tags\n-|2.500|2025-03-09 22:05:06.5|1|a;b\n");
  }

  @ParameterizedTest
  @EnumSource(names = {"PARQUET", "OPENX", "AVRO"})
  void aTableOnHdfsGainsAColumnAndIsReadBack(Format format) {
    StoredTable table = new StoredTable(format, "day date").partitionedBy("shop string");
    table.definition.getSd().setLocation(Ingestion.SANDBOX.hdfsUri() + "/" + table.name());
    Ingestion ingestion = into(table.create(), "shop STRING", "price DECIMAL(4,2)", "day DATE");
    ingestion.spec.with("sink.partitionBy", "[{name: shop}]");

    ingestion.send("{\"shop\":\"a:b 代%\",\"price\":9.5,\"day\":\"2025-03-09\"}").run();

    assertThat(table.read()).containsExactly("[2025-03-09, 9.50, 'a:b 代%']");
  }

  @Test
  void anAvroTableTakesWhatItsSchemaHolds() {
    StoredTable table = new StoredTable(Format.AVRO).with("avro.schema.literal", SCHEMA).create();

    into(table, "at TIMESTAMP(6)", "price DECIMAL(4,1)", "kind STRING")
        .send(
            "{\"kind\":\"b\",\"price\":-2.5,\"at\":\"2025-03-09 02:30:00.001\"}",
            "{\"kind\":\"a\"}")
        .send(
            "{\"kind\":\"c\"}",
            "{\"price\":1}",
            "{\"kind\":\"a\",\"at\":\"2025-03-09 02:30:00.0001\"}")
        .run();

    assertThat(table.read())
        .containsExactly("['b', -2.50, 2025-03-09T02:30:00.001]", "['a', NULL, NULL]");
    assertThat(
            Ingestion.query(
                table.name().deadLetters().toString(),
                "SELECT left(message, 16) FROM t ORDER BY kafka_offset"))
        .containsExactly("kind: 'c' is non", "kind: is NULL, w", "at: is finer tha");
  }

  @Test
  void whatAFormatCannotTakeIsRefusedWithTheCure() {
    assertThat(
            refusal(new StoredTable(Format.ORC, "id int").with("orc.compress", "TIGHT"), "id INT"))
        .contains("orc.compress is 'TIGHT'", "spec.sink.tableProperties");
    assertThat(refusal(new StoredTable(Format.ORC, "id int").with("orc.encrypt", "k:id"), "id INT"))
        .contains("orc.encrypt", "never encrypted");
    assertThat(refusal(new StoredTable(Format.SEQUENCE, "id int"), "id INT"))
        .contains("SequenceFileInputFormat");
    assertThat(refusal(new StoredTable(Format.OPENX, "id int"), "b BYTES"))
        .contains("column b", "Make it a STRING");
    assertThat(refusal(new StoredTable(Format.AVRO, "id int"), "m MAP<INT,INT>"))
        .contains("column m", "keys");
    assertThat(refusal(new StoredTable(Format.AVRO).with("avro.schema.literal", SCHEMA), "id INT"))
        .contains("column id", "Add a field with a default", "no NULL in kind");
    assertThat(refusal(new StoredTable(Format.AVRO).with("avro.schema.literal", "{"), "id INT"))
        .contains("Avro schema is not valid");
  }

  private static String refusal(StoredTable table, String column) {
    return catchThrowable(
            () -> TableDefinition.extend(table.definition, TestSpec.of(column).plan().tableShape()))
        .getMessage();
  }

  private static Ingestion into(StoredTable table, String... columns) {
    Ingestion ingestion = new Ingestion(TestSpec.of(columns));
    ingestion.spec.with("sink.table", table.name().toString());
    return ingestion;
  }

  private static String bytes(StoredTable table) throws IOException {
    List<TableSplit> files = table.splits();
    assertThat(files).hasSize(1);
    return HexFormat.of()
        .formatHex(Files.readAllBytes(Path.of(URI.create(files.getFirst().path()))));
  }
}
