package io.hiveingestion.runtime.join;

import java.util.concurrent.atomic.AtomicLong;

/**
 * The part of the heap that dimensions may take between them. Counting it lets a table that is too
 * large fail by name, where the JVM would only run out of memory.
 */
final class Room {
  /** The rest is for the files being written, and for Flink. */
  static final Room OF_THIS_JVM = new Room(Runtime.getRuntime().maxMemory() / 2);

  private final long capacity;
  private final AtomicLong taken = new AtomicLong();

  Room(long capacity) {
    this.capacity = capacity;
  }

  long capacity() {
    return capacity;
  }

  long taken() {
    return taken.get();
  }

  /** Takes the bytes, if they are there. */
  boolean take(long bytes) {
    return taken.getAndUpdate(now -> now + bytes <= capacity ? now + bytes : now) + bytes
        <= capacity;
  }

  void giveBack(long bytes) {
    taken.addAndGet(-bytes);
  }
}
