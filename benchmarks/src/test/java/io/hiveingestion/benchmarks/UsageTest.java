package io.hiveingestion.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class UsageTest {
  @TempDir Path folder;

  @Test
  void countsTheCpuOfAGrandchildAndNotItsWaiting() throws Exception {
    // The kernel ends the loop after one second of CPU.
    Usage usage = usageOf("(ulimit -t 1; while :; do :; done); sleep 0.5");

    assertThat(usage.cpuSeconds()).isBetween(0.8, 1.3);
    assertThat(usage.wallSeconds()).isGreaterThan(1.3);
    assertThat(usage.peakBytes()).isPositive();
  }

  @Test
  void refusesACommandThatFails() {
    assertThatThrownBy(() -> usageOf("exit 3")).hasMessageContaining("exited with 3");
  }

  private Usage usageOf(String script) throws Exception {
    return Usage.of(List.of("bash", "-c", script), folder.resolve("log"));
  }
}
