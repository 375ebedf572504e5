package io.hiveingestion.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class OrdersTest {
  private static final int COUNT = 20_000;

  private final List<String> messages = new Orders().messages(COUNT).toList();

  @Test
  void givesTheSameSmallMessagesEveryTime() {
    assertThat(messages).hasSize(COUNT).isEqualTo(new Orders().messages(COUNT).toList());
    assertThat(messages.stream().mapToInt(String::length).average().orElseThrow())
        .isBetween(76.0, 79.0);
  }

  @Test
  void timeMovesThroughSixHoursAndIsLessThanFiveSecondsOutOfOrder() throws IOException {
    ObjectMapper json = new ObjectMapper();
    List<LocalDateTime> times = new ArrayList<>();
    for (String message : messages) {
      times.add(
          LocalDateTime.parse(json.readTree(message).get("log_ts").asText().replace(' ', 'T')));
    }

    LocalDateTime latest = times.get(0);
    long worstDelay = 0;
    for (LocalDateTime time : times) {
      worstDelay = Math.max(worstDelay, Duration.between(time, latest).toMillis());
      latest = time.isAfter(latest) ? time : latest;
    }
    assertThat(worstDelay).isBetween(1L, 4_999L);
    assertThat(times.stream().map(LocalDateTime::getHour).distinct()).hasSize(6);
  }
}
