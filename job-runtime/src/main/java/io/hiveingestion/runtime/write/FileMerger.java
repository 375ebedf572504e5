package io.hiveingestion.runtime.write;

import com.google.common.io.CountingOutputStream;
import io.hiveingestion.crds.status.Failure;
import io.hiveingestion.runtime.IngestionException;
import io.hiveingestion.runtime.hive.FileLayout;
import io.hiveingestion.runtime.hive.Storage;
import io.hiveingestion.runtime.write.orc.MergedOrc;
import io.hiveingestion.runtime.write.orc.OrcFormat;
import io.hiveingestion.runtime.write.parquet.MergedParquet;
import io.hiveingestion.runtime.write.parquet.ParquetFormat;
import io.hiveingestion.runtime.write.rows.AvroFormat;
import io.hiveingestion.runtime.write.rows.MergedAvro;
import io.hiveingestion.runtime.write.rows.MergedLines;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.flink.util.function.SupplierWithException;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.io.InputFile;

/** Makes few large files of a partition's many. */
public final class FileMerger {
  private static final long USUAL_SIZE = 256L << 20;
  private static final long LARGE_FILE = 4L << 20;

  private record Input(Path path, InputFile file, long length) {}

  private final Storage storage;
  private final String extension;
  private final FileLayout layout;
  private final long size;

  public FileMerger(Storage storage, String extension, FileLayout layout) {
    this(storage, extension, layout, USUAL_SIZE);
  }

  FileMerger(Storage storage, String extension, FileLayout layout, long size) {
    this.storage = storage;
    this.extension = extension;
    this.layout = layout;
    this.size = size;
  }

  /**
   * The inputs are oldest first, and stay as they are. Returns the names of the files made in the
   * folder.
   */
  public List<String> merge(List<Path> inputs, Path folder) {

    List<Input> left = new ArrayList<>();
    inputs.forEach(path -> left.add(new Input(path, storage.input(path), storage.length(path))));
    List<String> outputs = new ArrayList<>();
    while (!left.isEmpty()) {
      Path output = new Path(folder, StagedFile.newName(extension));
      if (left.size() == 1) {
        storage.copy(left.remove(0).path(), output);
      } else {
        storage.write(output, out -> fill(new CountingOutputStream(out), left));
      }
      outputs.add(output.getName());
    }
    return outputs;
  }

  /** Takes those that it adds out of the list. The newest has the most columns, and sets them. */
  private void fill(CountingOutputStream out, List<Input> left) throws IOException {
    Input newest = left.getLast();
    long rest = left.stream().mapToLong(Input::length).sum();
    // A few small files among large ones are not worth encoding again.
    long leastCopied = rest / left.size() >= LARGE_FILE ? 0 : LARGE_FILE;
    MergedFile merged = reading(newest.path(), () -> begin(out, newest.file(), leastCopied));
    Set<Input> added = new HashSet<>();
    for (Input input : left) {
      long written = out.getCount() + merged.buffered();
      // A small rest comes along rather than make a small file.
      if (!added.isEmpty()
          && written + input.length() / 2 > size
          && written + rest > size + size / 4) {
        break;
      }
      rest -= input.length();
      if (reading(input.path(), () -> merged.add(input.file()))) {
        added.add(input);
      }
    }
    merged.finish();
    left.removeAll(added);
  }

  private static <T> T reading(Path input, SupplierWithException<T, IOException> step) {
    try {
      return step.get();
    } catch (IOException | RuntimeException e) {
      throw IngestionException.of(
              Failure.Reason.STORAGE_UNAVAILABLE,
              "%s could not be merged (%s). Check that it is whole, and that the storage is up and has room."
                  .formatted(input, IngestionException.describe(e)))
          .causedBy(e);
    }
  }

  private MergedFile begin(OutputStream out, InputFile model, long leastCopied) throws IOException {
    return switch (extension) {
      case ParquetFormat.EXTENSION -> new MergedParquet(out, model, leastCopied);
      case OrcFormat.EXTENSION -> new MergedOrc(out, model, layout, leastCopied);
      case AvroFormat.EXTENSION -> new MergedAvro(out, model);
      default -> new MergedLines(out, layout);
    };
  }
}
