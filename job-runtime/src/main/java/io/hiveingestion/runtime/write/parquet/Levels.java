package io.hiveingestion.runtime.write.parquet;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridEncoder;

/**
 * The repetition and definition levels of a page's entries, NULLs too. They are kept as runs, since
 * most columns have only one.
 */
final class Levels {
  private static final int REPETITION_SHIFT = 16;
  private static final int BLOCK = 512;

  private final MemoryUse memory;

  /** For each run, its two levels as one number, and then its first entry. */
  private int[] runs = new int[4];

  private int used;
  private int current = -1;
  int entries;

  Levels(MemoryUse memory) {
    this.memory = memory;
  }

  static RunLengthBitPackingHybridEncoder encoder(int width, int values) {
    int size = 16 + values * width / Byte.SIZE;
    return new RunLengthBitPackingHybridEncoder(
        width, size, size, HeapByteBufferAllocator.getInstance());
  }

  void add(int repetition, int definition) {
    int both = (repetition << REPETITION_SHIFT) | definition;
    if (both != current) {
      startRun(both);
    }
    entries++;
  }

  /** As they begin a page. */
  BytesInput encode(ColumnDescriptor column) throws IOException {
    return BytesInput.concat(
        encode(REPETITION_SHIFT, column.getMaxRepetitionLevel()),
        encode(0, column.getMaxDefinitionLevel()));
  }

  void clear() {
    used = 0;
    current = -1;
    entries = 0;
  }

  private void startRun(int both) {
    if (used == runs.length) {
      memory.add((long) Integer.BYTES * used);
      runs = Arrays.copyOf(runs, 2 * used);
    }
    runs[used++] = both;
    runs[used++] = entries;
    current = both;
  }

  private BytesInput encode(int shift, int highest) throws IOException {
    if (highest == 0) {
      return BytesInput.empty();
    }
    int width = BytesUtils.getWidthFromMaxInt(highest);
    List<BytesInput> parts = new ArrayList<>();
    int left = entries;
    if (used == 2 && entries > BLOCK) {
      // Parquet's encoder takes one entry at a time. But its whole runs may follow each other.
      parts.addAll(Collections.nCopies(entries / BLOCK, encodeFirst(BLOCK, shift, width)));
      left %= BLOCK;
    }
    parts.add(encodeFirst(left, shift, width));
    BytesInput encoded = BytesInput.concat(parts);
    return BytesInput.concat(BytesInput.fromInt(Math.toIntExact(encoded.size())), encoded);
  }

  private BytesInput encodeFirst(int count, int shift, int width) throws IOException {
    RunLengthBitPackingHybridEncoder encoder = encoder(width, count);
    for (int run = 0; run < used; run += 2) {
      int level = (runs[run] >>> shift) & 0xFFFF;
      int end = run + 2 < used ? runs[run + 3] : count;
      for (int entry = runs[run + 1]; entry < end; entry++) {
        encoder.writeInt(level);
      }
    }
    return encoder.toBytes();
  }
}
