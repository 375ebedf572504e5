package io.hiveingestion.runtime.hive;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.io.InputFile;

/**
 * The little that the commit protocol needs of a store. Folders are made as needed. Each call
 * throws an {@link IngestionException} when the store fails, and may have taken effect all the
 * same.
 */
public interface Storage {
  record Child(String name, boolean isFolder) {
    /** Hive's readers skip the others. */
    public boolean isVisible() {
      return !name.startsWith(".") && !name.startsWith("_");
    }
  }

  @FunctionalInterface
  interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  /** Writes a file under a name that no one else uses, and returns once it is durable. */
  void write(Path file, Content content);

  /** Makes the file appear whole. Of several who try one name, exactly one gets true. */
  boolean createIfAbsent(Path file, byte[] content);

  /** Throws if {@link #createIfAbsent} would let two win. It may leave a file in the folder. */
  default void requireExclusiveCreate(Path scratch) {}

  Optional<byte[]> read(Path file);

  /** For reading a file that is too large to hold, or from its end. */
  InputFile input(Path file);

  default long length(Path file) {
    return StorageCall.on(file, () -> input(file).getLength());
  }

  boolean exists(Path path);

  /** Nothing for a folder that is not there. */
  List<Child> list(Path folder);

  /** The files that Hive would read, as paths within the folder. */
  default List<String> visibleFiles(Path folder) {
    return list(folder).stream()
        .filter(Child::isVisible)
        .flatMap(entry ->
            entry.isFolder()
                ? visibleFiles(child(folder, entry.name())).stream()
                    .map(name -> entry.name() + "/" + name)
                : Stream.of(entry.name()))
        .toList();
  }

  /** Of {@link #visibleFiles}. */
  default Map<String, Long> visibleLengths(Path folder) {
    return visibleFiles(folder).stream()
        .collect(Collectors.toMap(name -> name, name -> length(child(folder, name))));
  }

  /** Whatever the name holds, as a colon, which Hadoop would take for the end of a scheme. */
  static Path child(Path folder, String name) {
    return new Path(folder + "/" + name);
  }

  /**
   * Makes a file appear whole at the target. It does nothing if the file is gone, as when it was
   * moved before. A target that is there already holds the same, and either of the two stays.
   */
  void move(Path from, Path to);

  /** Copies a file to a name that no one else uses. */
  void copy(Path from, Path to);

  /** Deletes a file, or a folder with all in it, if it is there. */
  void delete(Path path);

  void deleteIfEmpty(Path folder);
}
