package io.hiveingestion.runtime.write;

import static org.assertj.core.api.Assertions.assertThat;

import io.hiveingestion.crds.spec.HiveSpec;
import io.hiveingestion.runtime.Outcome;
import io.hiveingestion.runtime.TestSpec;
import io.hiveingestion.runtime.hive.FileLayout;
import io.hiveingestion.runtime.hive.HadoopWarehouse;
import io.hiveingestion.runtime.hive.Storage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.filter2.compat.FilterCompat;
import org.apache.parquet.filter2.predicate.FilterApi;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.ParquetReader;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.example.GroupReadSupport;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.ColumnOrder;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileMergerTest {
  private static final Storage DISK =
      new HadoopWarehouse(new HiveSpec(null, null, Map.of()), false)
          .storage(new org.apache.hadoop.fs.Path("file:/"));
  private static final FileLayout PLAIN = new FileLayout("", "", Map.of(), List.of());

  @TempDir Path folder;

  private final Random random = new Random(1);
  private int ids;

  @Test
  void largeFilesKeepTheirPagesAndIndexesWhileSmallOnesShareARowGroup() throws IOException {
    List<Path> inputs = List.of(parquet(50), parquet(40_000), parquet(70), parquet(41_000));

    Path merged = merge(inputs, ".snappy.parquet", PLAIN, 256 << 20).getFirst();

    String chunks =
        "SELECT num_values, total_compressed_size, stats_min_value FROM parquet_metadata($file)";
    assertThat(Outcome.query(merged, chunks))
        .hasSize(6)
        .containsAll(Outcome.query(inputs.get(1), chunks))
        .containsAll(Outcome.query(inputs.get(3), chunks));
    assertThat(Outcome.query(merged, "SELECT count(*), count(DISTINCT id) FROM t"))
        .containsExactly(ids + "|" + ids);
    try (var reader =
        ParquetReader.builder(new GroupReadSupport(), hadoop(merged))
            .withFilter(FilterCompat.get(FilterApi.eq(FilterApi.intColumn("id"), 75_000)))
            .useRecordFilter(false)
            .build()) {
      List<Integer> read = new ArrayList<>();
      for (var row = reader.read(); row != null; row = reader.read()) {
        read.add(row.getInteger("id", 0));
      }
      assertThat(read)
          .as("what the page index leaves")
          .contains(75_000)
          .hasSizeLessThanOrEqualTo(20_000);
    }
  }

  @Test
  void aFewSmallFilesAmongLargeOnesAreJoinedAsTheyAre() throws IOException {
    List<Path> inputs = List.of(parquet(50), parquet(150_000), parquet(70));

    Path merged = merge(inputs, ".snappy.parquet", PLAIN, 256 << 20).getFirst();

    assertThat(
            Outcome.query(
                merged, "SELECT num_values FROM parquet_metadata($file) WHERE column_id = 0"))
        .containsExactly("50", "150000", "70");
  }

  @Test
  void realNumbersHaveTheOrderThatHiveReadsAlsoWhereAnInputHadAnother() throws IOException {
    Path ours =
        Outcome.of(TestSpec.of("d DOUBLE", "r ROW<f FLOAT>"), "{\"d\":1.5,\"r\":{\"f\":2}}")
            .writeTo(folder.resolve("ours"));
    Path other = folder.resolve("other");
    MessageType schema =
        MessageTypeParser.parseMessageType(
            "message hive_schema { optional double d; optional group r { optional float f; } }");
    try (var writer =
        ExampleParquetWriter.builder(new LocalOutputFile(other)).withType(schema).build()) {
      writer.write(new SimpleGroup(schema).append("d", -3.0));
    }

    List<Path> merged = merge(List.of(ours, other), ".snappy.parquet", PLAIN, 1 << 20);

    assertThat(columnOrders(other)).doesNotContain(ColumnOrder.typeDefined());
    assertThat(columnOrders(ours)).containsOnly(ColumnOrder.typeDefined());
    assertThat(merged).hasSize(1);
    assertThat(columnOrders(merged.getFirst())).containsOnly(ColumnOrder.typeDefined());
    assertThat(Outcome.query(merged.getFirst(), "SELECT d, r.f FROM t"))
        .containsExactly("1.5|2.0", "-3.0|NULL");
  }

  @Test
  void filesComeOutAtAboutTheSizeAndNoneIsSmall() throws IOException {
    int size = 1 << 20;
    List<Path> inputs = new ArrayList<>();
    while (ids < 24_000) {
      inputs.add(parquet(1 + random.nextInt(600)));
    }

    List<Path> merged = merge(inputs, ".snappy.parquet", PLAIN, size);

    assertThat(merged)
        .hasSize(3)
        .allSatisfy(file -> assertThat(Files.size(file)).isBetween(size * 3L / 4, size * 5L / 4));
    assertThat(
            merged.stream()
                .flatMap(file -> Outcome.query(file, "SELECT id FROM t").stream())
                .toList())
        .isEqualTo(IntStream.rangeClosed(1, ids).mapToObj(String::valueOf).toList());
  }

  @Test
  void aFileWithAColumnThatTheNewestLacksIsKeptAsItIs() throws IOException {
    Path old =
        Outcome.of(TestSpec.of("id INT", "gone STRING"), "{\"id\":0,\"gone\":\"x\"}")
            .writeTo(folder.resolve("old"));

    List<Path> merged =
        merge(List.of(old, parquet(1), parquet(1)), ".snappy.parquet", PLAIN, 1 << 20);

    assertThat(Outcome.query(merged.getFirst(), "SELECT id FROM t")).containsExactly("1", "2");
    assertThat(merged.get(1)).hasSameBinaryContentAs(old);
  }

  @Test
  void textKeepsOneHeaderAndOneFooter() throws IOException {
    List<Path> inputs =
        List.of(
            Files.writeString(folder.resolve("a"), "id\nid\n1\n2\n\n"),
            Files.writeString(folder.resolve("b"), "id\nid\n3\n\n"));
    FileLayout layout =
        new FileLayout(
            "",
            "",
            Map.of("skip.header.line.count", "2", "skip.footer.line.count", "1"),
            List.of());

    assertThat(Files.readString(merge(inputs, ".txt", layout, 1 << 20).getFirst()))
        .isEqualTo("id\nid\n1\n2\n3\n\n");
  }

  private Path parquet(int rows) throws IOException {
    Supplier<String> record =
        () -> {
          byte[] noise = new byte[90];
          random.nextBytes(noise);
          return "{\"id\":"
              + ++ids
              + ",\"noise\":\""
              + Base64.getEncoder().encodeToString(noise)
              + "\"}";
        };
    return Outcome.of(
            TestSpec.of("id INT", "noise STRING"),
            Stream.generate(record).limit(rows).toArray(String[]::new))
        .writeTo(folder.resolve("in-" + ids));
  }

  private List<Path> merge(List<Path> inputs, String extension, FileLayout layout, long size) {
    return merge(inputs, folder, extension, layout, size);
  }

  private static List<ColumnOrder> columnOrders(Path file) throws IOException {
    try (var reader = ParquetFileReader.open(DISK.input(hadoop(file)))) {
      return reader.getFileMetaData().getSchema().getColumns().stream()
          .map(column -> column.getPrimitiveType().columnOrder())
          .toList();
    }
  }

  static Path mergeParquet(List<Path> inputs, Path folder) {
    return merge(inputs, folder, ".snappy.parquet", PLAIN, 256 << 20).getFirst();
  }

  private static List<Path> merge(
      List<Path> inputs, Path folder, String extension, FileLayout layout, long size) {
    return new FileMerger(DISK, extension, layout, size)
        .merge(inputs.stream().map(FileMergerTest::hadoop).toList(), hadoop(folder)).stream()
            .map(folder::resolve)
            .toList();
  }

  private static org.apache.hadoop.fs.Path hadoop(Path path) {
    return new org.apache.hadoop.fs.Path(path.toUri());
  }
}
