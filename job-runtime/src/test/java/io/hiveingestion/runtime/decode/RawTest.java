package io.hiveingestion.runtime.decode;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hiveingestion.runtime.Outcome;
import io.hiveingestion.runtime.TestSpec;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class RawTest {
  private static final List<byte[]> MESSAGES =
      Arrays.asList(" a,\"b\"\n".getBytes(UTF_8), new byte[0], null, new byte[] {-1, 0, 'A'});

  @Test
  void textIsKeptAsItWasSent() {
    Outcome outcome =
        Outcome.of(raw("{name: at, type: BIGINT, metadata: offset}", "line STRING"), MESSAGES);

    assertThat(outcome.rows()).containsExactly("0| a,\"b\"\n", "1|");
    assertThat(outcome.counts.control()).isOne();
    assertThat(outcome.deadLetters).singleElement().asString().startsWith("MALFORMED line:");
  }

  @Test
  void bytesTakeAnything() {
    assertThat(Outcome.of(raw("body BYTES"), MESSAGES).query("SELECT hex(body) FROM t"))
        .containsExactly("20612C2262220A", "", "FF0041");
  }

  private static TestSpec raw(String... columns) {
    return TestSpec.of(columns).with("source.format", "raw");
  }
}
