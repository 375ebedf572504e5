package io.hiveingestion.runtime.write.parquet;

import java.util.Arrays;

/** The distinct values of a column in one file, of any type, numbered as they were met. */
final class Dictionary {
  /** As in Parquet's own writer. */
  private static final int MOST_BYTES = 1 << 20;

  /**
   * Beyond this, each look-up misses the processor's cache, and costs more than the rest of the
   * record.
   */
  private static final int MOST_ENTRIES = 1 << 15;

  private static final long MIXER = 0x9E3779B97F4A7C15L;

  private final MemoryUse memory;
  private final PlainValues entries;

  /**
   * Open addressing. A slot has the top of the hash in its high half, and the entry's number plus
   * one in the low.
   */
  private long[] slots = new long[16];

  Dictionary(MemoryUse memory) {
    this.memory = memory;
    this.entries = new PlainValues(memory);
  }

  PlainValues entries() {
    return entries;
  }

  /** Gives each value its number, or returns false when the dictionary is full. */
  boolean number(PlainValues values, int[] numbers) {
    for (int i = 0; i < values.count; i++) {
      numbers[i] = numberOf(values, values.start(i), values.end(i));
      if (entries.size > MOST_BYTES || entries.count >= MOST_ENTRIES) {
        return false;
      }
    }
    return true;
  }

  private int numberOf(PlainValues values, int start, int end) {
    int hash = hash(values, start, end);
    int mask = slots.length - 1;
    int at = hash & mask;
    for (long slot = slots[at]; slot != 0; at = (at + 1) & mask, slot = slots[at]) {
      int number = (int) slot - 1;
      if ((int) (slot >>> 32) == hash
          && Arrays.equals(
              values.bytes,
              start,
              end,
              entries.bytes,
              entries.start(number),
              entries.end(number))) {
        return number;
      }
    }
    int offset = entries.add(end - start);
    System.arraycopy(values.bytes, start, entries.bytes, offset, end - start);
    slots[at] = ((long) hash << 32) | entries.count;
    if (2 * entries.count > slots.length) {
      grow();
    }
    return entries.count - 1;
  }

  private static int hash(PlainValues values, int start, int end) {
    long hash = 0;
    int at = start;
    for (; at + Long.BYTES < end; at += Long.BYTES) {
      hash = Long.rotateLeft((hash ^ values.longAt(at)) * MIXER, 29);
    }
    long tail = values.longAt(at) << (Long.SIZE - Byte.SIZE * (end - at));
    hash ^= tail;
    return (int) (((hash ^ (hash >>> 32)) * MIXER) >>> 32);
  }

  private void grow() {
    long[] old = slots;
    memory.add((long) Long.BYTES * old.length);
    slots = new long[2 * old.length];
    int mask = slots.length - 1;
    for (long slot : old) {
      if (slot != 0) {
        int at = (int) (slot >>> 32) & mask;
        while (slots[at] != 0) {
          at = (at + 1) & mask;
        }
        slots[at] = slot;
      }
    }
  }
}
