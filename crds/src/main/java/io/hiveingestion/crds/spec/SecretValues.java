package io.hiveingestion.crds.spec;

import static java.util.Objects.requireNonNullElse;

import io.hiveingestion.crds.JobPods;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The values of Secrets that this process was given: in environment variables and a volume, as a
 * pod has them, or in a folder. Like the environment they belong to the process, so no spec or job
 * carries one.
 */
public final class SecretValues {
  private static final Set<String> SEEN = ConcurrentHashMap.newKeySet();
  private static volatile @Nullable Path folder;

  static {
    System.getenv()
        .forEach((variable, value) -> {
          if (variable.startsWith(SecretKeyRef.VARIABLE_PREFIX)) {
            SEEN.add(value);
          }
        });
  }

  private SecretValues() {}

  /** A folder with one for each Secret, which has a file for each key. */
  public static void findIn(@Nullable Path secrets) {
    folder = secrets;
    SEEN.retainAll(System.getenv().values());
  }

  public static boolean hasFolder() {
    return folder != null;
  }

  /** Throws IllegalArgumentException with the cause and the cure. */
  public static String of(SecretKeyRef secret) {
    return inFolder(secret)
        .or(() -> Optional.ofNullable(System.getenv(secret.variable())))
        .orElseThrow(() -> missing(secret));
  }

  /** For a value that a library reads itself, and that need not be text. Throws as {@link #of}. */
  public static Path fileOf(SecretKeyRef secret) {
    Path file = file(requireNonNullElse(folder, Path.of(JobPods.SECRET_FILES_FOLDER)), secret);
    if (!Files.isRegularFile(file)) {
      throw missing(secret);
    }
    if (!Files.isReadable(file)) {
      throw new IllegalArgumentException(
          "is in %s, which this user may not read. Check its rights.".formatted(file));
    }
    return file.toAbsolutePath();
  }

  /** Without the line break that ends a file which was made into a Secret. */
  public static String lineOf(SecretKeyRef secret) {
    return of(secret).replaceFirst("\\R\\z", "");
  }

  /** All that a library may have been given, and so may quote. */
  public static Set<String> seen() {
    return Set.copyOf(SEEN);
  }

  static Optional<String> inFolder(SecretKeyRef secret) {
    Path secrets = folder;
    if (secrets == null) {
      return Optional.empty();
    }
    Path file = file(secrets, secret);
    try {
      String value = Files.readString(file);
      SEEN.add(value);
      return Optional.of(value);
    } catch (NoSuchFileException e) {
      return Optional.empty();
    } catch (IOException e) {
      throw new IllegalArgumentException(
          "is in %s, which cannot be read as text (%s). Check its rights, and that it is UTF-8."
              .formatted(file, e.getClass().getSimpleName()),
          e);
    }
  }

  private static IllegalArgumentException missing(SecretKeyRef secret) {
    return new IllegalArgumentException(
        folder == null
            ? "is in a Secret. Outside Kubernetes, put its value in the file DIR/%s/%s, and give --secrets DIR."
                .formatted(secret.name(), secret.key())
            : "is in a Secret, and there is no file %s. Put its value there."
                .formatted(file(folder, secret)));
  }

  private static Path file(Path secrets, SecretKeyRef secret) {
    return secrets.resolve(secret.name()).resolve(secret.key());
  }
}
