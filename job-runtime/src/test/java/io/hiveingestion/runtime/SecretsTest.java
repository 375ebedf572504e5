package io.hiveingestion.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.Set;
import org.junit.jupiter.api.Test;

class SecretsTest {
  private final Secrets secrets =
      new Secrets(() ->
          Set.of(
              "Module required pass=\"hunter2.*\";",
              "línea\nsecond-line",
              """
              subject=CN = kafka
              -----BEGIN CERTIFICATE-----
              cHVibGlj
              -----END CERTIFICATE-----
              -----BEGIN RSA PRIVATE KEY-----
              cHJpdmF0ZQ
              -----END RSA PRIVATE KEY-----
              """));

  @Test
  void ofPemOnlyTheKeyIsHidden() {
    assertThat(secrets.hiddenIn("kafka: no RSA key in cHVibGlj or cHJpdmF0ZQ"))
        .isEqualTo("kafka: no RSA key in cHVibGlj or ***");
  }

  @Test
  void eachWordOfASecretIsHidden() {
    assertThat(secrets.hiddenIn("No value for key 'hunter2.*' in visible, passed"))
        .isEqualTo("No value for key '***' in visible, passed");
  }

  @Test
  void aLogHidesASecretThatIsWrittenInPieces() {
    ByteArrayOutputStream written = new ByteArrayOutputStream();
    PrintStream log = secrets.hiddenIn(new PrintStream(written, true, UTF_8));

    log.print("got lí");
    log.print("nea\nsecond-line 张\n");

    assertThat(written.toString(UTF_8)).isEqualTo("got ***\n*** 张\n");
  }
}
