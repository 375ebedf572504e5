package io.hiveingestion.faults;

import io.hiveingestion.sandbox.Store;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;

/** Looks at a table's folder, on any storage. Paths are relative to it. */
final class TableFolder {
  private final String location;
  private final FileSystem storage;

  TableFolder(String location, Store store) throws IOException {
    this.location = location;
    Configuration hadoop = new Configuration();
    store.settings().forEach(hadoop::set);
    FileSystem found = new Path(location).getFileSystem(hadoop);
    // The usual one hides checksum files.
    this.storage = found instanceof LocalFileSystem local ? local.getRaw() : found;
  }

  String location() {
    return location;
  }

  String relative(String uri) {
    return uri.replace(location + "/", "");
  }

  boolean hasSuccess(String partition) {
    return exists(partition + "/_SUCCESS");
  }

  boolean exists(String path) {
    try {
      return storage.exists(new Path(location, path));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  byte[] read(String file) throws IOException {
    try (InputStream in = storage.open(new Path(location, file))) {
      return in.readAllBytes();
    }
  }

  List<String> allFiles() throws IOException {
    return filesUnder(".");
  }

  /** At any depth. A folder that is missing has none. */
  List<String> filesUnder(String folder) throws IOException {
    List<String> files = new ArrayList<>();
    try {
      for (FileStatus child : storage.listStatus(new Path(location, folder))) {
        String path = relative(child.getPath().toString());
        files.addAll(child.isDirectory() ? filesUnder(path) : List.of(path));
      }
    } catch (FileNotFoundException missing) {
      return List.of();
    }
    return List.copyOf(files);
  }
}
