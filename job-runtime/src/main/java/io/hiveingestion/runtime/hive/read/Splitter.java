package io.hiveingestion.runtime.hive.read;

import io.hiveingestion.crds.status.Failure;
import io.hiveingestion.runtime.IngestionException;
import io.hiveingestion.runtime.hive.FileLayout;
import io.hiveingestion.runtime.hive.PartitionValues;
import io.hiveingestion.runtime.hive.Storage;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.io.compress.CompressionCodecFactory;

/** Lists the files that Hive would read in a partition's folder, and cuts large ones in ranges. */
final class Splitter {
  private static final String SIZE_SETTING = "mapreduce.input.fileinputformat.split.maxsize";
  private static final long DEFAULT_SIZE = 64L << 20;
  private static final Pattern SPLITTABLE =
      Pattern.compile(".*\\.(MapredParquet|Orc|AvroContainer|SequenceFile|RCFile)InputFormat");

  private final Configuration hadoop;
  private final boolean foldersMayBeGone;
  private final long size;
  private final CompressionCodecFactory codecs;

  Splitter(Configuration hadoop, boolean foldersMayBeGone) {
    this.foldersMayBeGone = foldersMayBeGone;
    this.hadoop = hadoop;
    this.size = Math.max(1, hadoop.getLongBytes(SIZE_SETTING, DEFAULT_SIZE));
    this.codecs = new CompressionCodecFactory(hadoop);
  }

  List<TableSplit> split(Table table, StorageDescriptor stored, PartitionValues partition) {
    FileLayout layout = FileLayout.of(table, stored);
    List<TableSplit> splits = new ArrayList<>();
    for (FileStatus file : files(new Path(stored.getLocation()))) {
      long step = isSplittable(layout, file.getPath()) ? size : file.getLen();
      for (long start = 0; start < file.getLen(); start += step) {
        splits.add(
            new TableSplit(
                file.getPath().toString(),
                start,
                Math.min(step, file.getLen() - start),
                file.getModificationTime(),
                partition,
                layout));
      }
    }
    return splits;
  }

  private boolean isSplittable(FileLayout layout, Path file) {
    return layout.headerLines() + layout.footerLines() == 0
        && (layout.inputFormat().equals(FileLayout.TEXT_INPUT)
            ? codecs.getCodec(file) == null
            : SPLITTABLE.matcher(layout.inputFormat()).matches());
  }

  /** With those in folders below, where Hive puts the parts of a UNION. */
  private List<FileStatus> files(Path folder) {
    List<FileStatus> files = new ArrayList<>();
    try {
      for (FileStatus child : folder.getFileSystem(hadoop).listStatus(folder)) {
        if (new Storage.Child(child.getPath().getName(), child.isDirectory()).isVisible()) {
          files.addAll(child.isDirectory() ? files(child.getPath()) : List.of(child));
        }
      }
    } catch (FileNotFoundException e) {
      if (foldersMayBeGone) {
        return List.of();
      }
      throw IngestionException.of(
              Failure.Reason.STORAGE_UNAVAILABLE,
              "The metastore lists the folder %s, which is not there. Put it back, or drop its partition."
                  .formatted(folder))
          .causedBy(e);
    } catch (IOException | IllegalArgumentException e) {
      throw SplitCursor.failure(folder.toString(), e);
    }
    return List.copyOf(files);
  }
}
