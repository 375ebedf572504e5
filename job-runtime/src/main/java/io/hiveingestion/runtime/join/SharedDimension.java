package io.hiveingestion.runtime.join;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Comparators;
import com.google.common.util.concurrent.Uninterruptibles;
import io.hiveingestion.crds.status.Failure;
import io.hiveingestion.runtime.IngestionException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * This JVM's one copy of a dimension, which a thread of its own keeps fresh for as long as anyone
 * uses it.
 */
final class SharedDimension {
  private static final Logger LOG = LoggerFactory.getLogger(SharedDimension.class);
  private static final Duration LONGEST_LOOK_AWAY = Duration.ofSeconds(2);
  private static final Duration LONG_WAIT = Duration.ofSeconds(5);
  private static final Duration FOR_EVER = Duration.ofMillis(Long.MAX_VALUE);
  private static final Duration TIME_TO_STOP = Duration.ofSeconds(10);
  private static final Map<DimensionSpec, SharedDimension> IN_USE = new HashMap<>();

  private final DimensionSpec spec;
  private final Thread thread;
  private final CountDownLatch ready = new CountDownLatch(1);
  private volatile @Nullable Dimension current;
  private volatile @Nullable Throwable failure;
  private volatile boolean released;
  private boolean toldOfWait;

  /** Guarded by {@link #IN_USE}. */
  private int users;

  private SharedDimension(DimensionSpec spec) {
    this.spec = spec;
    thread = new Thread(this::run, "Dimension " + spec.table());
    thread.setDaemon(true);
  }

  /** Waits for the first load. */
  static SharedDimension acquire(DimensionSpec spec) {
    SharedDimension shared;
    synchronized (IN_USE) {
      shared = IN_USE.computeIfAbsent(spec, SharedDimension::new);
      if (shared.users++ == 0) {
        shared.thread.start();
      }
    }
    try {
      shared.ready.await();
      shared.current();
      return shared;
    } catch (InterruptedException e) {
      shared.release();
      Thread.currentThread().interrupt();
      throw new CancellationException("Stopped while " + spec.table() + " was loading");
    } catch (RuntimeException e) {
      shared.release();
      throw e;
    }
  }

  Dimension current() {
    Dimension dimension = current;
    if (dimension == null) {
      throw explain(requireNonNull(failure));
    }
    return dimension;
  }

  void release() {
    synchronized (IN_USE) {
      if (--users > 0) {
        return;
      }
      IN_USE.remove(spec, this);
    }
    released = true;
    thread.interrupt();
    // The next attempt needs the room that this copy holds.
    Uninterruptibles.joinUninterruptibly(thread, TIME_TO_STOP);
  }

  private void run() {
    try (Follower follower = new Follower(spec, Room.OF_THIS_JVM, this::publish)) {
      while (!released) {
        Thread.sleep(look(follower).toMillis());
      }
    } catch (InterruptedException e) {
      // The last user has left.
    } catch (RuntimeException | Error e) {
      synchronized (IN_USE) {
        IN_USE.remove(spec, this);
      }
      failure = e;
      current = null;
      ready.countDown();
    }
  }

  /** Returns how long to wait before the next look. */
  private Duration look(Follower follower) {
    Duration interval = requireNonNullElse(spec.refreshInterval(), FOR_EVER);
    try {
      Duration wait = follower.look(Instant.now());
      if (wait == null) {
        return interval;
      }
      if (current == null && wait.compareTo(LONG_WAIT) > 0 && !toldOfWait) {
        toldOfWait = true;
        LOG.warn(
            "{} may be in the middle of an overwrite, so records wait for up to {} s more.",
            spec.table(),
            wait.toSeconds());
      }
      return Comparators.min(wait.plusMillis(1), LONGEST_LOOK_AWAY);
    } catch (Load.Refused e) {
      // Starting again frees the old copy, so a table that fits once goes on.
      throw IngestionException.of(
          current != null && e.reason == Failure.Reason.DIMENSION_TOO_LARGE
              ? Failure.Reason.JOB_ERROR
              : e.reason,
          String.valueOf(e.getMessage()));
    } catch (RuntimeException e) {
      if (current == null || released) {
        throw e;
      }
      LOG.warn("{} could not be read again, so the old copy stays: {}", spec.table(), e.toString());
      return interval;
    }
  }

  private void publish(Dimension dimension) {
    current = dimension;
    ready.countDown();
  }

  private IngestionException explain(Throwable error) {
    return error instanceof IngestionException known
        ? known
        : IngestionException.of(
                Failure.Reason.JOB_ERROR,
                "The joined table %s could not be loaded (%s)."
                    .formatted(spec.table(), IngestionException.describe(error)))
            .causedBy(error);
  }
}
