package io.hiveingestion.runtime.join;

import java.util.Arrays;

/**
 * One copy of a table's rows, by key. It never changes, so threads share it with no lock.
 *
 * <p>The index is an open-addressing table with a slot for each key. A slot holds some bits of the
 * key's hash, which settle nearly every miss, and the address of the key's last entry. The entries
 * of a key are linked in a ring, so the last leads to the first.
 */
final class Dimension {
  static final long NONE = 0;

  private static final long MIXER = 0x9E3779B97F4A7C15L;

  private final Pages pages;
  private final long[] slots;

  /** Takes so many entries, each of which links to the one that was added after it. */
  Dimension(Pages pages, long first, long entries) {
    this.pages = pages;
    this.slots = new long[Math.toIntExact(slotsFor(entries))];
    for (long entry = first; entry != NONE; ) {
      long following = pages.link(entry);
      index(entry);
      entry = following;
    }
  }

  static long indexBytes(long entries) {
    return slotsFor(entries) * Long.BYTES;
  }

  Pages pages() {
    return pages;
  }

  /** The address of the key's last entry, or {@link #NONE}. */
  long find(Bytes key) {
    long hash = hash(key.array, 0, key.position);
    return Pages.addressIn(slots[slotOf(hash, key.array, 0, key.position)]);
  }

  private void index(long entry) {
    byte[] page = pages.page(entry);
    int from = pages.keyStart(entry);
    int to = pages.keyEnd(entry);
    long hash = hash(page, from, to);
    int slot = slotOf(hash, page, from, to);
    long last = Pages.addressIn(slots[slot]);
    if (last == NONE) {
      pages.setLink(entry, entry);
    } else {
      pages.setLink(entry, pages.link(last));
      pages.setLink(last, entry);
    }
    slots[slot] = hash << Pages.ADDRESS_BITS | entry;
  }

  /** The key's slot, or else the free one where it belongs. */
  private int slotOf(long hash, byte[] key, int from, int to) {
    long tag = hash << Pages.ADDRESS_BITS;
    int slot = (int) (((hash >>> 32) * slots.length) >>> 32);
    while (slots[slot] != NONE) {
      long entry = Pages.addressIn(slots[slot]);
      if (slots[slot] - entry == tag
          && Arrays.equals(
              key, from, to, pages.page(entry), pages.keyStart(entry), pages.keyEnd(entry))) {
        break;
      }
      slot = slot + 1 == slots.length ? 0 : slot + 1;
    }
    return slot;
  }

  /** At most half are taken, which keeps the runs short. */
  private static long slotsFor(long entries) {
    return 2 * entries + 1;
  }

  private static long hash(byte[] bytes, int from, int to) {
    long hash = (long) to - from;
    for (; to - from >= Long.BYTES; from += Long.BYTES) {
      hash = mix(hash ^ Bytes.longAt(bytes, from));
    }
    long tail = 0;
    for (; from < to; from++) {
      tail = tail << 8 | (bytes[from] & 0xFF);
    }
    return mix(mix(hash ^ tail));
  }

  private static long mix(long bits) {
    long product = bits * MIXER;
    return product ^ (product >>> 32);
  }
}
