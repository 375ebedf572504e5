package io.hiveingestion.runtime.job;

import static org.assertj.core.api.Assertions.assertThat;

import io.hiveingestion.crds.spec.SecretKeyRef;
import io.hiveingestion.crds.spec.SecretValues;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WarningsTest extends HourlyTable {
  @AfterEach
  void forgetSecrets() {
    SecretValues.findIn(null);
  }

  @Test
  void aSecretThatAWarningQuotesIsHidden(@TempDir Path secrets) throws Exception {
    startAt("10:30").ingest(many(1)).ingest(many(1));
    Path lost = dataFiles(openFolder(10)).getFirst();
    String name = lost.getFileName().toString();
    Files.writeString(Files.createDirectory(secrets.resolve("login")).resolve("password"), name);
    SecretValues.findIn(secrets);
    assertThat(SecretValues.of(new SecretKeyRef("login", "password"))).isEqualTo(name);
    Files.delete(lost);

    job.after(Duration.ofHours(2)).commit().after(Duration.ofHours(2)).commit();

    assertThat(job.progress().toJson())
        .contains("*** was committed, and is gone")
        .doesNotContain(name);
  }
}
