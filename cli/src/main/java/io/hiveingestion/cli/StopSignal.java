package io.hiveingestion.cli;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import sun.misc.Signal;
import sun.misc.SignalHandler;

/**
 * Takes the first Ctrl-C or SIGTERM as a wish to stop, and leaves a second to end the process. A
 * shutdown hook would not do: those of Flink and Hadoop run beside it, and close what a commit
 * needs.
 */
final class StopSignal implements AutoCloseable {
  private final CountDownLatch received = new CountDownLatch(1);
  private final Map<Signal, SignalHandler> earlier = new ConcurrentHashMap<>();

  StopSignal() {
    for (Signal signal : List.of(new Signal("INT"), new Signal("TERM"))) {
      earlier.put(
          signal,
          Signal.handle(
              signal,
              unused -> {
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
    earlier.forEach(Signal::handle);
  }
}
