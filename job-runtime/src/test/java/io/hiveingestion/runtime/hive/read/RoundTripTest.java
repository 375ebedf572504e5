package io.hiveingestion.runtime.hive.read;

import static org.assertj.core.api.Assertions.assertThat;

import io.hiveingestion.runtime.hive.FileLayout;
import io.hiveingestion.runtime.hive.SinkTable;
import io.hiveingestion.runtime.hive.Storage;
import io.hiveingestion.runtime.hive.TableDefinition;
import io.hiveingestion.runtime.hive.read.StoredTable.Format;
import io.hiveingestion.runtime.row.Rejection;
import io.hiveingestion.runtime.row.Value;
import io.hiveingestion.runtime.write.FileFormat;
import io.hiveingestion.runtime.write.FileMerger;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.io.parquet.read.DataWritableReadSupport;
import org.apache.hadoop.io.ArrayWritable;
import org.apache.parquet.hadoop.ParquetReader;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Random rows of every type are written, and read back by us and by Hive's own code. */
class RoundTripTest {
  private static final int ROWS = 1500;
  private static final List<String> COLUMNS =
      List.of(
          "flag boolean",
          "tiny tinyint",
          "small smallint",
          "whole int",
          "big bigint",
          "single float",
          "real double",
          "price decimal(5,2)",
          "huge decimal(38,10)",
          "day date",
          "at timestamp",
          "words string",
          "tags array<string>",
          "counts map<string,int>",
          "place struct<zip:string,spot:struct<x:int,since:date>>",
          "deep array<struct<id:bigint,marks:map<string,array<decimal(12,3)>>>>");

  @ParameterizedTest
  @EnumSource(names = {"TEXT", "HIVE_JSON", "OPENX", "AVRO", "PARQUET", "ORC"})
  void everyRowThatIsTakenReadsBackUnchanged(Format format) throws IOException {
    boolean json = format == Format.HIVE_JSON || format == Format.OPENX;
    StoredTable table =
        new StoredTable(
                format,
                Stream.concat(COLUMNS.stream(), json ? Stream.empty() : Stream.of("blob binary"))
                    .toArray(String[]::new))
            .with("escape.delim", "\\")
            .with("serialization.escape.crlf", "true")
            .splitEvery(50_000)
            .create();
    SinkTable sink = TableDefinition.toSink(table.definition);
    FileFormat writer = FileFormat.of(sink.columns(), sink, ZoneOffset.UTC);
    FileFormat.OpenFile file = writer.open();
    SampleValues samples = new SampleValues(20_250_309, format == Format.AVRO);
    List<String> written = new ArrayList<>();
    for (int i = 0; i < ROWS; i++) {
      Value row = samples.next(sink.columns());
      try {
        writer.check(row);
      } catch (Rejection rejection) {
        continue;
      }
      file.add(row);
      written.add(SampleValues.show(sink.columns(), row));
    }
    try (OutputStream out = Files.newOutputStream(table.folder().resolve("rows"))) {
      file.writeTo(out);
    }

    // Text cannot tell [NULL] from NULL, nor [''] from [].
    assertThat(written).hasSizeGreaterThanOrEqualTo(format == Format.TEXT ? ROWS * 3 / 4 : ROWS);
    assertThat(table.splits()).hasSizeGreaterThan(format == Format.ORC ? 1 : 2);
    assertSame(table.read(), written);
    // Hive's ORC reader needs an older library than ours, so compatibility/run has that.
    if (format != Format.AVRO && format != Format.ORC) {
      assertSame(readByHive(table, sink), written);
    }

    var folder = new org.apache.hadoop.fs.Path(sink.location());
    Storage storage = table.warehouse.storage(folder);
    new FileMerger(storage, writer.extension(), sink.layout())
        .merge(Collections.nCopies(2, Storage.child(folder, "rows")), folder);
    storage.delete(Storage.child(folder, "rows"));
    assertSame(table.read(), Stream.of(1, 2).flatMap(_ -> written.stream()).toList());
  }

  private static void assertSame(List<String> read, List<String> written) {
    for (int i = 0; i < Math.min(read.size(), written.size()); i++) {
      assertThat(read.get(i)).isEqualTo(written.get(i));
    }
    assertThat(read.size()).isEqualTo(written.size());
  }

  private static List<String> readByHive(StoredTable table, SinkTable sink) throws IOException {
    Configuration hadoop = new Configuration();
    Wanted all = Wanted.byName(sink.columns(), sink.columns().getFieldNames());
    RecordParser serde = new SerdeParser(sink.layout(), all, hadoop);
    List<String> rows = new ArrayList<>();
    Value row = new Value();
    if (sink.layout().kind() == FileLayout.Kind.PARQUET) {
      sink.layout()
          .serdeProperties()
          .forEach((key, value) -> hadoop.set((String) key, (String) value));
      var path = new org.apache.hadoop.fs.Path(table.splits().getFirst().path());
      try (ParquetReader<ArrayWritable> reader =
          ParquetReader.builder(new DataWritableReadSupport(), path).withConf(hadoop).build()) {
        for (ArrayWritable record = reader.read(); record != null; record = reader.read()) {
          serde.parse(record, row);
          rows.add(SampleValues.show(sink.columns(), row));
        }
      }
      return rows;
    }
    for (TableSplit split : table.splits()) {
      try (FileRows lines = new InputFormatRows(split, serde, hadoop)) {
        while (lines.next(row)) {
          rows.add(SampleValues.show(sink.columns(), row));
        }
      }
    }
    return rows;
  }
}
