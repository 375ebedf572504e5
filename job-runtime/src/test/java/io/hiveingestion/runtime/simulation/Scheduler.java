package io.hiveingestion.runtime.simulation;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.function.BooleanSupplier;

/** Runs threads one at a time, and changes between them only as a seed says. */
final class Scheduler {
  private static final ExecutorService THREADS =
      Executors.newCachedThreadPool(new ThreadFactoryBuilder().setDaemon(true).build());

  private static final class Strand {
    final Semaphore turn = new Semaphore(0);
    final BooleanSupplier mayRun;

    Strand(BooleanSupplier mayRun) {
      this.mayRun = mayRun;
    }
  }

  private final Random random;
  private final Runnable beforeEachChange;
  private final List<Strand> strands = new ArrayList<>();
  private final Semaphore allEnded = new Semaphore(0);
  private Strand running;

  /** The hook must see to it that some strand may run, as long as there is one. */
  Scheduler(Random random, Runnable beforeEachChange) {
    this.random = random;
    this.beforeEachChange = beforeEachChange;
  }

  void spawn(BooleanSupplier mayRun, Runnable work) {
    Strand strand = new Strand(mayRun);
    strands.add(strand);
    THREADS.execute(() -> {
      strand.turn.acquireUninterruptibly();
      try {
        work.run();
      } finally {
        strands.remove(strand);
        passTurn();
      }
    });
  }

  /** Returns when all strands have ended. */
  void run() {
    passTurn();
    allEnded.acquireUninterruptibly();
  }

  /** Lets others have a turn. */
  void pause() {
    Strand mine = running;
    passTurn();
    mine.turn.acquireUninterruptibly();
  }

  private void passTurn() {
    beforeEachChange.run();
    if (strands.isEmpty()) {
      allEnded.release();
      return;
    }
    List<Strand> ready = strands.stream().filter(strand -> strand.mayRun.getAsBoolean()).toList();
    running = ready.get(random.nextInt(ready.size()));
    running.turn.release();
  }
}
