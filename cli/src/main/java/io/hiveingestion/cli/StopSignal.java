package io.hiveingestion.cli;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jline.utils.Signals;

/**
 * Takes the first Ctrl-C or SIGTERM as a wish to stop, and leaves a second to end the process. A
 * shutdown hook would not do: those of Flink and Hadoop run beside it, and close what a commit
 * needs.
 */
final class StopSignal implements AutoCloseable {
  private final CountDownLatch received = new CountDownLatch(1);
  private final Map<String, Object> earlier = new ConcurrentHashMap<>();

  StopSignal() {
    for (String signal : List.of("INT", "TERM")) {
      earlier.put(
          signal,
          Signals.register(
              signal,
              () -> {
                close();
                received.countDown();
              }));
    }
  }

  boolean await(Duration longest) throws InterruptedException {
    return received.await(longest.toMillis(), TimeUnit.MILLISECONDS);
  }

  @Override
  public void close() {
    earlier.forEach(Signals::unregister);
  }
}
