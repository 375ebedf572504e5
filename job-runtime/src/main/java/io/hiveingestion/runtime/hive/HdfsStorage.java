package io.hiveingestion.runtime.hive;

import static org.apache.hadoop.fs.CommonConfigurationKeysPublic.IO_FILE_BUFFER_SIZE_DEFAULT;

import java.io.IOException;
import java.io.OutputStream;
import java.util.EnumSet;
import org.apache.hadoop.fs.CreateFlag;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;

/** HDFS, where a rename is one step and never replaces a file. */
final class HdfsStorage extends HadoopStorage {
  HdfsStorage(FileSystem files) {
    super(files);
  }

  @Override
  public void write(Path file, Content content) {
    StorageCall.on(
        file,
        () -> {
          try (OutputStream out = createSynced(file)) {
            content.writeTo(out);
            return true;
          }
        });
  }

  @Override
  public boolean createIfAbsent(Path file, byte[] content) {
    Path draft = StorageCall.draftOf(file);
    write(draft, out -> out.write(content));
    boolean created = StorageCall.on(file, () -> files.rename(draft, file));
    if (!created) {
      delete(draft);
    }
    return created;
  }

  @Override
  public void move(Path from, Path to) {
    StorageCall.on(
        to,
        () -> {
          // A rename says only false, whether the file is gone, the target is there or its folder
          // is missing.
          if (files.rename(from, to)
              || !files.exists(from)
              || (files.mkdirs(to.getParent()) && files.rename(from, to))
              || files.exists(to)) {
            return true;
          }
          throw new IOException(from + " could not be moved there");
        });
  }

  /** A plain close returns while the DataNodes hold the bytes only in memory. */
  private OutputStream createSynced(Path file) throws IOException {
    return files.create(
        file,
        FsPermission.getFileDefault(),
        EnumSet.of(CreateFlag.CREATE, CreateFlag.SYNC_BLOCK),
        IO_FILE_BUFFER_SIZE_DEFAULT,
        files.getDefaultReplication(file),
        files.getDefaultBlockSize(file),
        null);
  }
}
