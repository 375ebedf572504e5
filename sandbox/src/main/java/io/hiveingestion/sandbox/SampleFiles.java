package io.hiveingestion.sandbox;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;

/** Puts a file on a local disk or on HDFS, so that it appears whole. */
final class SampleFiles {
  private SampleFiles() {}

  static void write(String uri, byte[] content) {
    Path file = new Path(uri);
    Path draft = new Path(file.getParent(), "." + file.getName());
    Configuration settings = new Configuration();
    // The usual one would leave a checksum file.
    settings.set("fs.file.impl", RawLocalFileSystem.class.getName());
    try (FileSystem storage = FileSystem.newInstance(file.toUri(), settings)) {
      try (OutputStream out = storage.create(draft)) {
        out.write(content);
      }
      storage.delete(file, false);
      if (!storage.rename(draft, file)) {
        throw new IOException(draft + " could not be renamed");
      }
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot write " + uri, e);
    }
  }
}
