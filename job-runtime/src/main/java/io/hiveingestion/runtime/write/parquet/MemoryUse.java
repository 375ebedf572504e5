package io.hiveingestion.runtime.write.parquet;

/** The bytes that one open file holds. */
final class MemoryUse {
  private long bytes;

  void add(long more) {
    bytes += more;
  }

  long bytes() {
    return bytes;
  }
}
