package io.hiveingestion.runtime.plan;

import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.functions.ScalarFunction;

/** The SQL function that gives a batch run's scheduled time. Flink folds it to a constant. */
public final class ScheduledTime extends ScalarFunction {
  static final String NAME = "scheduled_time";

  private final LocalDateTime time;

  ScheduledTime(LocalDateTime time) {
    this.time = time.truncatedTo(ChronoUnit.MILLIS);
  }

  @DataTypeHint("TIMESTAMP(3)")
  public LocalDateTime eval() {
    return time;
  }
}
