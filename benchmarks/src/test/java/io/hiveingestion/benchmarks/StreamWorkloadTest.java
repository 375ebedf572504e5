package io.hiveingestion.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class StreamWorkloadTest {
  private static final int COUNT = 20_000;

  @Test
  void eachGivesTheSameMessagesEveryTimeAndOfTheStatedSize() {
    Map.of(new Orders(), 77, new Clicks(), 570, new Changes(), 400, new Scores(), 20)
        .forEach((workload, bytes) -> {
          List<StreamWorkload.Message> messages = workload.messages(COUNT).toList();
          assertThat(messages).hasSize(COUNT).isEqualTo(workload.messages(COUNT).toList());
          assertThat(
                  messages.stream()
                      .mapToInt(message -> message.value().remaining())
                      .average()
                      .orElseThrow())
              .as(workload.name())
              .isBetween(bytes * 0.96, bytes * 1.04);
        });
  }

  @Test
  void timeMovesThroughSixHoursAndIsLessThanFiveSecondsOutOfOrder() {
    List<Long> times = new Orders().messages(COUNT).map(StreamWorkload.Message::time).toList();

    long latest = 0;
    long worstDelay = 0;
    for (long time : times) {
      worstDelay = Math.max(worstDelay, latest - time);
      latest = Math.max(latest, time);
    }
    assertThat(worstDelay).isBetween(1L, 4_999L);
    assertThat(times.stream().map(time -> time / 3_600_000).distinct()).hasSize(6);
  }
}
