package io.hiveingestion.runtime.hive;

import static org.assertj.core.api.Assertions.assertThat;

import io.hiveingestion.runtime.IngestionException;
import java.util.concurrent.CompletableFuture;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalStorageTest {
  private final Storage storage = new LocalStorage();

  @Test
  void aFolderIsDeletedWhileAReplacedWriterStillFillsIt(@TempDir java.nio.file.Path temporary) {
    Path file = new Path(temporary.toString(), "file");
    Path staging = new Path(temporary.toString(), "staging");
    storage.write(file, out -> {});
    CompletableFuture<Void> writer =
        CompletableFuture.runAsync(() -> {
          for (int i = 0; i < 5_000; i++) {
            try {
              storage.copy(file, new Path(staging, "part-" + i));
            } catch (IngestionException e) {
              // Its folder has gone.
            }
          }
        });

    while (!writer.isDone()) {
      storage.delete(staging);
    }

    storage.delete(staging);
    assertThat(storage.exists(staging)).isFalse();
  }
}
