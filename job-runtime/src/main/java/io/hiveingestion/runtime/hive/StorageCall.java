package io.hiveingestion.runtime.hive;

import io.hiveingestion.crds.status.Failure;
import io.hiveingestion.runtime.IngestionException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.UUID;
import org.apache.hadoop.fs.Path;

/** A call to a store, whose failure is told with the path. */
@FunctionalInterface
public interface StorageCall<T> {
  T call() throws IOException;

  static <T> T on(Path path, StorageCall<T> call) {
    try {
      return call.call();
    } catch (IOException | UncheckedIOException | IllegalArgumentException e) {
      throw IngestionException.of(
              Failure.Reason.STORAGE_UNAVAILABLE,
              "The storage failed at %s (%s). %s"
                  .formatted(path, IngestionException.describe(e), cure(e)))
          .causedBy(e);
    }
  }

  /** Hadoop has no types for these failures. */
  private static String cure(Exception error) {
    String text = error + " " + IngestionException.deepestMessage(error);
    if (text.contains("SIMPLE authentication is not enabled")) {
      return "It asks for Kerberos. Add spec.hive.kerberos, and do not set hadoop.security.authentication to simple.";
    }
    if (text.contains("fall back to SIMPLE auth")) {
      return "It has no Kerberos. Set hadoop.security.authentication to simple in spec.hive.properties.";
    }
    if (text.matches("(?s).*(Kerberos principal|GSS initiate|SaslException|protection layer).*")) {
      return "Give its dfs.namenode.kerberos.principal and hadoop.rpc.protection in spec.hive.properties or its files. If DNS has another name for its address, write the host in place of _HOST.";
    }
    if (text.contains("minReplication") || text.contains("Could not obtain block")) {
      return "Check that its DataNodes are up, have room, and can be reached from here. With Kerberos, give their dfs.data.transfer.protection in spec.hive.properties or its files.";
    }
    return "Check that it is up and has room, and that this user may write there.";
  }

  /** Where a file is written before it takes its name. */
  static Path draftOf(Path file) {
    return file.suffix("." + UUID.randomUUID() + ".tmp");
  }
}
