package io.hiveingestion.runtime.audit;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import com.google.common.hash.HashingInputStream;
import com.google.common.io.ByteStreams;
import io.hiveingestion.runtime.IngestionException;
import io.hiveingestion.runtime.commit.FileSeries;
import io.hiveingestion.runtime.hive.PartitionValues;
import io.hiveingestion.runtime.hive.Storage;
import io.hiveingestion.runtime.hive.read.HiveTable;
import io.hiveingestion.runtime.hive.read.RowCursor;
import io.hiveingestion.runtime.hive.read.TableSplit;
import io.hiveingestion.runtime.row.Rejection;
import io.hiveingestion.runtime.row.Value;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;

/** The files that a query of a table reads, with their rows counted. */
final class StoredFiles {
  private record Size(long bytes, long rows) {
    Size plus(Size other) {
      return new Size(bytes + other.bytes, rows + other.rows);
    }
  }

  private final Storage storage;
  private final Findings findings;
  private final Map<Path, Size> files = new TreeMap<>();
  private final Map<String, List<Path>> oursByName;

  StoredFiles(
      HiveTable table, List<PartitionValues> partitions, Storage storage, Findings findings) {
    this.storage = storage;
    this.findings = findings;
    for (TableSplit split : table.splits(partitions)) {
      files.merge(
          new Path(split.path()), new Size(split.length(), countRows(table, split)), Size::plus);
    }
    oursByName =
        files.keySet().stream()
            .filter(StoredFiles::isOurs)
            .collect(Collectors.groupingBy(Path::getName));
  }

  int count() {
    return files.size();
  }

  long rows() {
    return files.values().stream().mapToLong(Size::rows).sum();
  }

  long rowsOf(Set<String> names) {
    return names.stream()
        .flatMap(name -> oursByName.getOrDefault(name, List.of()).stream().limit(1))
        .mapToLong(file -> requireNonNull(files.get(file)).rows())
        .sum();
  }

  /**
   * A record that was sent twice can make two equal files, but then the table has no rows to spare.
   */
  void reportCopies(boolean tooManyRows) {
    oursByName.values().stream()
        .filter(namesakes -> namesakes.size() > 1)
        .forEach(this::reportCopy);
    groups(files.keySet(), file -> List.of(file.getParent(), requireNonNull(files.get(file))))
        .filter(alike ->
            alike.stream().anyMatch(StoredFiles::isOurs)
                && (tooManyRows || !alike.stream().allMatch(StoredFiles::isOurs)))
        .flatMap(alike -> groups(alike, this::hash))
        .filter(equal -> equal.stream().anyMatch(StoredFiles::isOurs))
        .forEach(this::reportCopy);
  }

  private void reportCopy(List<Path> copies) {
    findings.problem(
        "One file was added more than once, as %s. Delete the copy.",
        copies.stream().map(Path::toString).collect(joining(" and ")));
  }

  private static Stream<List<Path>> groups(Collection<Path> files, Function<Path, Object> key) {
    return files.stream().collect(Collectors.groupingBy(key)).values().stream()
        .filter(group -> group.size() > 1);
  }

  private HashCode hash(Path file) {
    try (HashingInputStream in =
        new HashingInputStream(Hashing.sha256(), storage.input(file).newStream())) {
      ByteStreams.exhaust(in);
      return in.hash();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private long countRows(HiveTable table, TableSplit split) {
    long rows = 0;
    try (RowCursor cursor = table.open(split, new int[0])) {
      for (Value row = new Value(); isRow(cursor, row); ) {
        rows++;
      }
    } catch (IngestionException e) {
      findings.problem(e.failure().message());
    }
    return rows;
  }

  private static boolean isRow(RowCursor cursor, Value row) {
    try {
      return cursor.next(row);
    } catch (Rejection unreadableLine) {
      return true;
    }
  }

  private static boolean isOurs(Path file) {
    return FileSeries.isOurs(file.getName());
  }
}
