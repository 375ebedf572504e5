package io.hiveingestion.runtime.plan;

import com.google.common.hash.Hashing;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A user's jars. They travel inside the plan, so every machine runs the code that was checked. */
final class Jars implements Serializable {
  /** By content, so that a JVM loads a class once, however many subtasks and attempts it runs. */
  private static final Map<List<String>, URLClassLoader> LOADERS = new ConcurrentHashMap<>();

  private final List<byte[]> contents;
  private final List<String> hashes;

  Jars(Collection<byte[]> contents) {
    this.contents = List.copyOf(contents);
    this.hashes = contents.stream().map(jar -> Hashing.sha256().hashBytes(jar).toString()).toList();
  }

  URLClassLoader classLoader() {
    return LOADERS.computeIfAbsent(
        hashes,
        _ ->
            new URLClassLoader(
                contents.stream().map(Jars::localCopy).toArray(URL[]::new),
                Jars.class.getClassLoader()));
  }

  private static URL localCopy(byte[] jar) {
    try {
      Path file = Files.createTempFile("functions", ".jar");
      file.toFile().deleteOnExit();
      return Files.write(file, jar).toUri().toURL();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
