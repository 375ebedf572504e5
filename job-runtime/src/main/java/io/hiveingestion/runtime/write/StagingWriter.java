package io.hiveingestion.runtime.write;

import io.hiveingestion.crds.spec.TableName;
import io.hiveingestion.runtime.hive.PartitionValues;
import io.hiveingestion.runtime.hive.Storage;
import io.hiveingestion.runtime.row.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a file open for each partition that gets rows, and stages them all when asked. Whenever
 * they hold too much memory it stages the largest early, so any number of partitions is slower but
 * safe.
 */
public final class StagingWriter {
  private final Storage storage;
  private final Path folder;
  private final long memoryLimit;
  private final long largestFile;
  private final Set<Pending> open = new LinkedHashSet<>();
  private final List<StagedFile> staged = new ArrayList<>();
  private long memory;

  public StagingWriter(Storage storage, Path folder, long memoryLimit, long largestFile) {
    this.storage = storage;
    this.folder = folder;
    this.memoryLimit = memoryLimit;
    this.largestFile = largestFile;
  }

  /** Takes the rows of one table. */
  public final class TableWriter {
    private final TableName name;
    private final FileFormat format;
    private final Map<PartitionValues, Pending> files = new HashMap<>();
    private @Nullable Pending last;

    private TableWriter(TableName name, FileFormat format) {
      this.name = name;
      this.format = format;
    }

    @SuppressWarnings(
        "ReferenceEquality") // Rows in a run share one object, which saves the look-up.
    public void write(PartitionValues partition, Value row) {
      Pending pending = last;
      if (pending == null || pending.partition != partition) {
        pending = files.computeIfAbsent(partition, _ -> begin(this, partition));
        pending.partition = partition;
        last = pending;
      }
      add(pending, row);
    }
  }

  private static final class Pending {
    final TableWriter table;
    final FileFormat.OpenFile file;
    PartitionValues partition;
    long rows;
    long memory;

    Pending(TableWriter table, PartitionValues partition) {
      this.table = table;
      this.partition = partition;
      this.file = table.format.open();
    }
  }

  public TableWriter table(TableName name, FileFormat format) {
    return new TableWriter(name, format);
  }

  /** Stages what is open, and returns all files since the last call. */
  public List<StagedFile> flush() {
    List.copyOf(open).forEach(this::stage);
    List<StagedFile> files = List.copyOf(staged);
    staged.clear();
    return files;
  }

  /** Deletes the files that were staged early, for a writer that gives up. */
  public void discard() {
    staged.forEach(file -> storage.delete(new Path(folder, file.name())));
    staged.clear();
  }

  private Pending begin(TableWriter table, PartitionValues partition) {
    Pending pending = new Pending(table, partition);
    open.add(pending);
    return pending;
  }

  private void add(Pending pending, Value row) {
    pending.file.add(row);
    pending.rows++;
    long held = pending.file.memory();
    memory += held - pending.memory;
    pending.memory = held;
    if (held > largestFile) {
      stage(pending);
    } else if (memory > memoryLimit) {
      Iterator<Pending> largestFirst =
          open.stream().sorted(Comparator.comparingLong(file -> -file.memory)).toList().iterator();
      while (memory > memoryLimit / 4 * 3) {
        stage(largestFirst.next());
      }
    }
  }

  private void stage(Pending pending) {
    TableWriter table = pending.table;
    String name = StagedFile.newName(table.format.extension());
    storage.write(new Path(folder, name), pending.file);
    staged.add(new StagedFile(name, table.name, pending.partition, pending.rows));
    open.remove(pending);
    table.files.remove(pending.partition);
    table.last = null;
    memory -= pending.memory;
  }
}
