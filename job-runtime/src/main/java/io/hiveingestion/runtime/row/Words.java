package io.hiveingestion.runtime.row;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.stream.LongStream;

/** Reads and writes eight bytes at a time, the first of them lowest. */
public final class Words {
  /** Times a byte, that byte in each place. */
  public static final long ONES = 0x0101010101010101L;

  public static final long HIGH_BITS = ONES << 7;

  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private static final long[] MASKS =
      LongStream.iterate(0, mask -> mask << Byte.SIZE | 0xFF).limit(Long.BYTES + 1).toArray();

  private Words() {}

  public static long at(byte[] bytes, int offset) {
    return (long) LONGS.get(bytes, offset);
  }

  public static void put(byte[] bytes, int offset, long word) {
    LONGS.set(bytes, offset, word);
  }

  /** Keeps so many of a word's first bytes, from none to all. */
  public static long mask(int bytes) {
    return MASKS[Math.clamp(bytes, 0, Long.BYTES)];
  }

  /** Its lowest bit is in the first byte that is no digit. It is 0 if all are digits. */
  public static long nonDigits(long word) {
    // Up to that byte, neither sum carries from one byte to the next.
    return ((word - ONES * '0') | (word + ONES * (0x7F - '9')) | word) & HIGH_BITS;
  }
}
