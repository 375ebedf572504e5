package io.hiveingestion.runtime.commit.time;

import static org.assertj.core.api.Assertions.assertThat;

import io.hiveingestion.runtime.hive.PartitionValues;
import io.hiveingestion.runtime.hive.TableShape;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.zone.ZoneOffsetTransition;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.flink.table.types.logical.VarCharType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WindowEndsTest {
  @ParameterizedTest
  @CsvSource({
    "America/New_York, yyyy-MM-dd|HH, 2025-11-02|00, 2025-11-02T05:00:00Z",
    "America/New_York, yyyy-MM-dd|HH, 2025-11-02|01, 2025-11-02T07:00:00Z",
    "America/New_York, yyyy-MM-dd|HH, 2025-03-09|01, 2025-03-09T07:00:00Z",
    "Asia/Kathmandu, yyyyMMddHHmm, 202503092359, 2025-03-09T18:15:00Z",
    "UTC, MM|yyyy, 02|2024, 2024-03-01T00:00:00Z",
    "UTC, '''dd''yyyy', dd2024, 2025-01-01T00:00:00Z",
    "UTC, yyyy-MM-dd, 2025-02-30,",
    "UTC, yyyy-MM-dd, latest,"
  })
  void aWindowEndsAfterItsLastInstant(String zone, String formats, String values, Instant end) {
    assertThat(
            ends(ZoneId.of(zone), formats.split("\\|", -1))
                .of(new PartitionValues(List.of(values.split("\\|", -1)))))
        .isEqualTo(Optional.ofNullable(end).map(Instant::toEpochMilli));
  }

  @Test
  void aroundAnyChangeOfClocksNoInstantOfAWindowComesAfterItsEnd() {
    Random random = new Random(4);
    List<String> zones = ZoneId.getAvailableZoneIds().stream().sorted().toList();
    for (int round = 0; round < 300; round++) {
      ZoneId zone = ZoneId.of(zones.get(random.nextInt(zones.size())));
      ZoneOffsetTransition change =
          zone.getRules()
              .nextTransition(Instant.ofEpochSecond(random.nextLong(400_000_000, 1_800_000_000)));
      Instant around =
          change == null ? Instant.EPOCH.plus(Duration.ofDays(20_000)) : change.getInstant();
      String format = List.of("yyyyMMdd", "yyyyMMddHH", "yyyyMMddHHmm").get(round % 3);
      DateTimeFormatter formatter = DateTimeFormatter.ofPattern(format).withZone(zone);
      Map<String, Long> lastSeen = new HashMap<>();
      for (int minute = -120; minute < 3000; minute++) {
        Instant time = around.plus(Duration.ofMinutes(minute));
        lastSeen.put(formatter.format(time), time.toEpochMilli() + 60_000);
      }
      for (int minute = -120; minute < 120; minute += 7) {
        String value = formatter.format(around.plus(Duration.ofMinutes(minute)));
        assertThat(ends(zone, format).of(new PartitionValues(List.of(value))))
            .as("%s in %s", value, zone)
            .contains(lastSeen.get(value));
      }
    }
  }

  private static WindowEnds ends(ZoneId zone, String... formats) {
    return new WindowEnds(
        Stream.of(formats)
            .map(format ->
                new TableShape.Key(
                    new TableShape.Column("key", VarCharType.STRING_TYPE, null), format))
            .toList(),
        zone);
  }
}
