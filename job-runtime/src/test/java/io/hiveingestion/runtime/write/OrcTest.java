package io.hiveingestion.runtime.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hiveingestion.crds.spec.HiveSpec;
import io.hiveingestion.crds.spec.TableName;
import io.hiveingestion.runtime.hive.FileLayout;
import io.hiveingestion.runtime.hive.HadoopWarehouse;
import io.hiveingestion.runtime.hive.PartitionValues;
import io.hiveingestion.runtime.hive.SinkTable;
import io.hiveingestion.runtime.hive.Storage;
import io.hiveingestion.runtime.row.Rejection;
import io.hiveingestion.runtime.row.TypeParser;
import io.hiveingestion.runtime.row.Value;
import java.io.File;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.apache.flink.table.types.logical.RowType;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.io.sarg.PredicateLeaf;
import org.apache.hadoop.hive.ql.io.sarg.SearchArgumentFactory;
import org.apache.orc.CompressionKind;
import org.apache.orc.IntegerColumnStatistics;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.StripeInformation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What is written is read back with ORC's own reader. */
class OrcTest {
  private static final Storage DISK =
      new HadoopWarehouse(new HiveSpec(null, null, Map.of()), false).storage(new Path("file:/"));
  private static final TableName TABLE = new TableName("db", "t");

  @TempDir File folder;
  private Map<String, String> properties = Map.of();

  @Test
  void columnsMatchByNameAndTakeTheTablesTypes() throws IOException {
    FileFormat format =
        format(
            "at TIMESTAMP_LTZ(3), price DECIMAL(3,1), n INT, code VARCHAR(2), p ROW<y INT>",
            "n DECIMAL(30,2), gone STRING, price DECIMAL(9,4), at TIMESTAMP, code CHAR(3), p ROW<x INT, y BIGINT>");
    Path file =
        write(
            format,
            1,
            (row, index) -> {
              row.addChild().setTimestamp(0, 0);
              row.addChild().setNumber(-125);
              row.addChild().setNumber(7);
              row.addChild().setText("é");
              Value place = row.addChild();
              place.setChildren(1);
              place.child(0).setNumber(5);
            });

    assertThat(rows(file))
        .containsExactly("[7, null, -12.5, 1970-01-01 09:00:00.0, \"é\", [null, 5]]");
  }

  @Test
  void aTimeThatWouldReadBackASecondLaterIsRefusedAtAnyDepth() {
    String columns = "id INT, seen MAP<INT, ROW<n INT, at TIMESTAMP(9)>>";
    FileFormat format = format(columns, columns);
    Value row = new Value();
    row.setChildren(2);
    row.child(1).setChildren(4);
    row.child(1).child(3).setChildren(2);
    Value time = row.child(1).child(3).child(1);

    for (long millis : new long[] {-1001, -1000, 0}) {
      time.setTimestamp(millis, 999_999);
      format.check(row);
    }
    for (long millis : new long[] {-999, -1}) {
      time.setTimestamp(millis, 0);
      assertThatThrownBy(() -> format.check(row))
          .isInstanceOf(Rejection.class)
          .hasMessageStartingWith("seen: 1969-12-31T23:59:59.");
    }
  }

  @Test
  void theTablesPropertiesAreFollowedAndStatisticsLetAReaderSkipRows() throws IOException {
    properties =
        Map.of(
            "orc.compress", "zlib",
            "orc.row.index.stride", "1000",
            "orc.bloom.filter.columns", "id,later");
    Path file =
        write(
            format("id INT", "id INT"), 5000, (row, index) -> row.addChild().setNumber(2L * index));

    try (Reader reader = open(file)) {
      assertThat(reader.getCompressionKind()).isEqualTo(CompressionKind.ZLIB);
      assertThat(rowsReadToFind(reader, 4002)).isEqualTo(1000);
      assertThat(rowsReadToFind(reader, 4001)).as("by the Bloom filter").isZero();
    }
  }

  @Test
  void thousandsOfOpenPartitionsTakeLittleMemoryAndTheLimitHolds() throws IOException {
    FileFormat format = format("words STRING", "words STRING");
    assertThat(format.open().memory()).isLessThan(1000);
    StagingWriter staging = new StagingWriter(DISK, here(), 100_000, Long.MAX_VALUE);
    StagingWriter.TableWriter table = staging.table(TABLE, format);
    Value row = new Value();
    row.setChildren(1);
    row.child(0).setText("x".repeat(1000));
    for (int i = 0; i < 300; i++) {
      table.write(new PartitionValues(List.of("p" + i % 20)), row);
    }

    assertThat(folder.list()).as("staged early").isNotEmpty();
    long rows = 0;
    for (StagedFile file : staging.flush()) {
      rows += rows(new Path(here(), file.name())).size();
    }
    assertThat(rows).isEqualTo(300);
  }

  @Test
  void aMergeCopiesLargeStripesFillsInNewColumnsAndKeepsOtherTypesApart() throws IOException {
    String columns = "id BIGINT, noise BYTES, day DATE";
    Random random = new Random(8);
    ObjIntConsumer<Value> full =
        (row, index) -> {
          row.addChild().setNumber(index);
          byte[] noise = new byte[2500];
          random.nextBytes(noise);
          row.addChild().setBytes(noise);
          row.addChild().setNumber(-719_162);
        };
    ObjIntConsumer<Value> idOnly = (row, index) -> row.addChild().setNumber(-1 - index);
    Path narrow = write(format("id INT", "id INT"), 1, idOnly);
    Path older = write(format("id BIGINT", "id BIGINT"), 3, idOnly);
    Path large = write(format(columns, columns), 1800, full);
    Path small = write(format(columns, columns), 2, full);

    List<String> merged =
        new FileMerger(DISK, ".orc", layout()).merge(List.of(narrow, older, large, small), here());

    assertThat(merged).hasSize(2);
    Path first = new Path(here(), merged.getFirst());
    List<String> expected =
        new ArrayList<>(List.of("[-1, null, null]", "[-2, null, null]", "[-3, null, null]"));
    expected.addAll(rows(large));
    expected.addAll(rows(small));
    assertThat(rows(first).equals(expected)).isTrue();
    assertThat(rows(new Path(here(), merged.get(1)))).containsExactly("[-1]");
    try (Reader reader = open(first)) {
      assertThat(reader.getStripes())
          .extracting(StripeInformation::getNumberOfRows)
          .containsExactly(3L, 1800L, 2L);
      IntegerColumnStatistics ids = (IntegerColumnStatistics) reader.getStatistics()[1];
      assertThat(List.of(ids.getMinimum(), ids.getMaximum(), ids.getNumberOfValues()))
          .containsExactly(-3L, 1799L, 1805L);
      assertThat(rowsReadToFind(reader, 1700)).isEqualTo(1800);
      assertThat(rowsReadToFind(reader, 1)).isEqualTo(1802);
    }
  }

  private Path here() {
    return new Path(folder.toURI());
  }

  private FileLayout layout() {
    return new FileLayout("", "org.apache.hadoop.hive.ql.io.orc.OrcSerde", properties, List.of());
  }

  private FileFormat format(String ours, String table) {
    return FileFormat.of(
        type(ours), new SinkTable(TABLE, "", type(table), layout()), ZoneId.of("Asia/Tokyo"));
  }

  private static RowType type(String columns) {
    return (RowType) TypeParser.parse("ROW<" + columns + ">");
  }

  private Path write(FileFormat format, int rows, ObjIntConsumer<Value> fill) {
    FileFormat.OpenFile file = format.open();
    Value row = new Value();
    for (int index = 0; index < rows; index++) {
      row.setChildren(0);
      fill.accept(row, index);
      file.add(row);
    }
    Path path = new Path(here(), StagedFile.newName(format.extension()));
    DISK.write(path, file);
    return path;
  }

  private static Reader open(Path file) throws IOException {
    return OrcFile.createReader(file, OrcFile.readerOptions(new Configuration(false)));
  }

  private static List<String> rows(Path file) throws IOException {
    List<String> rows = new ArrayList<>();
    try (Reader reader = open(file);
        RecordReader records = reader.rows()) {
      VectorizedRowBatch batch = reader.getSchema().createRowBatch();
      while (records.nextBatch(batch)) {
        for (int row = 0; row < batch.size; row++) {
          int index = row;
          rows.add(
              IntStream.range(0, batch.numCols)
                  .mapToObj(column -> {
                    StringBuilder text = new StringBuilder();
                    batch.cols[column].stringifyValue(text, index);
                    return text;
                  })
                  .toList()
                  .toString());
        }
      }
    }
    return rows;
  }

  private static int rowsReadToFind(Reader reader, long id) throws IOException {
    Reader.Options options =
        reader
            .options()
            .searchArgument(
                SearchArgumentFactory.newBuilder()
                    .equals("id", PredicateLeaf.Type.LONG, id)
                    .build(),
                new String[0]);
    int rows = 0;
    try (RecordReader records = reader.rows(options)) {
      VectorizedRowBatch batch = reader.getSchema().createRowBatch();
      while (records.nextBatch(batch)) {
        rows += batch.size;
      }
    }
    return rows;
  }
}
