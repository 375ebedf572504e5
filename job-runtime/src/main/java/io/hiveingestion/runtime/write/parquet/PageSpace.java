package io.hiveingestion.runtime.write.parquet;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.apache.parquet.bytes.ByteBufferAllocator;

/**
 * Where one row group's finished pages wait. They outlive several collections, each of which would
 * copy them, so their memory is used again by later groups.
 */
final class PageSpace implements ByteBufferAllocator {
  private static final int BLOCK_BYTES = 512 << 10;

  /** Never more than were in use at once, which the writers limit. */
  private static final Deque<byte[]> SPARE_BLOCKS = new ConcurrentLinkedDeque<>();

  private final MemoryUse memory;
  private final List<byte[]> blocks = new ArrayList<>();
  private int used = BLOCK_BYTES;

  PageSpace(MemoryUse memory) {
    this.memory = memory;
  }

  @Override
  public ByteBuffer allocate(int size) {
    // A small group is not worth a block, and a large page would waste much of one.
    if (memory.bytes() < 2 * BLOCK_BYTES || size > BLOCK_BYTES / 3) {
      memory.add(size);
      return ByteBuffer.allocate(size);
    }
    if (size > BLOCK_BYTES - used) {
      byte[] spare = SPARE_BLOCKS.pollFirst();
      blocks.add(spare == null ? new byte[BLOCK_BYTES] : spare);
      memory.add(BLOCK_BYTES);
      used = 0;
    }
    used += size;
    return ByteBuffer.wrap(blocks.getLast(), used - size, size).slice();
  }

  @Override
  public void release(ByteBuffer page) {}

  @Override
  public boolean isDirect() {
    return false;
  }

  /** Once the pages are written. */
  void releaseAll() {
    blocks.forEach(SPARE_BLOCKS::addFirst);
    blocks.clear();
    used = BLOCK_BYTES;
  }
}
