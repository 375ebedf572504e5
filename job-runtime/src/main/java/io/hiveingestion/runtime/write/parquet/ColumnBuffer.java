package io.hiveingestion.runtime.write.parquet;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Optional;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageWriter;
import org.apache.parquet.column.values.ValuesWriter;
import org.apache.parquet.column.values.plain.BooleanPlainValuesWriter;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridEncoder;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/**
 * One column of one file. Adding a value only copies it; the work of encoding is done a page at a
 * time, in tight loops, and the page goes to Parquet's own page writer.
 */
@SuppressWarnings(
    "deprecation") // PLAIN_DICTIONARY is what version 1 pages use, and what old readers know.
final class ColumnBuffer {
  private static final int PAGE_VALUES = 20_000;
  private static final int PAGE_BYTES = 128 << 10;

  /** A column whose first page repeats fewer than one value in this many gets no dictionary. */
  private static final int RAREST_REPEATS = 50;

  private final ColumnDescriptor column;
  private final PageWriter pages;
  private final MemoryUse memory;
  private final PlainValues values;

  /**
   * For each entry, NULLs too: its repetition level in the high half, its definition level in the
   * low.
   */
  private int[] levels = new int[4];

  private int entries;
  private int rows;
  private @Nullable Dictionary dictionary;
  private boolean dictionaryInUse;

  ColumnBuffer(ColumnDescriptor column, PageWriter pages, MemoryUse memory) {
    this.column = column;
    this.pages = pages;
    this.memory = memory;
    this.values = new PlainValues(memory);
    this.dictionary = isBoolean() ? null : new Dictionary(memory);
  }

  /** Adds an entry. One that is not NULL is followed by its value, in what this returns. */
  PlainValues add(int repetition, int definition) {
    if (repetition == 0) {
      // A page holds whole rows.
      if (entries >= PAGE_VALUES || values.size >= PAGE_BYTES) {
        writePage(false);
      }
      rows++;
    }
    if (entries == levels.length) {
      memory.add((long) Integer.BYTES * entries);
      levels = Arrays.copyOf(levels, 2 * entries);
    }
    levels[entries++] = (repetition << 16) | definition;
    return values;
  }

  void finish() throws IOException {
    writePage(true);
    closeDictionary();
  }

  private void writePage(boolean last) {
    try {
      long before = pages.getMemSize();
      Optional<BytesInput> numbers = dictionaryNumbers(last);
      BytesInput page =
          BytesInput.concat(
              levels(16, column.getMaxRepetitionLevel()),
              levels(0, column.getMaxDefinitionLevel()),
              numbers.orElseGet(this::plainValues));
      pages.writePage(
          page,
          entries,
          rows,
          PageStatistics.of(column.getPrimitiveType(), values, entries - values.count),
          Encoding.RLE,
          Encoding.RLE,
          numbers.isPresent() ? Encoding.PLAIN_DICTIONARY : Encoding.PLAIN);
      memory.add(pages.getMemSize() - before);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    values.clear();
    entries = 0;
    rows = 0;
  }

  private BytesInput levels(int shift, int highest) throws IOException {
    if (highest == 0) {
      return BytesInput.empty();
    }
    RunLengthBitPackingHybridEncoder encoder =
        runLengthEncoder(BytesUtils.getWidthFromMaxInt(highest));
    for (int i = 0; i < entries; i++) {
      encoder.writeInt((levels[i] >>> shift) & 0xFFFF);
    }
    BytesInput encoded = encoder.toBytes();
    return BytesInput.concat(BytesInput.fromInt(Math.toIntExact(encoded.size())), encoded);
  }

  private Optional<BytesInput> dictionaryNumbers(boolean last) throws IOException {
    if (dictionary == null) {
      return Optional.empty();
    }
    int[] numbers = new int[values.count];
    if (!dictionary.number(values, numbers)
        || !(dictionaryInUse || pays(dictionary.entries(), last))) {
      closeDictionary();
      return Optional.empty();
    }
    dictionaryInUse = true;
    int width = BytesUtils.getWidthFromMaxInt(Math.max(1, dictionary.entries().count - 1));
    RunLengthBitPackingHybridEncoder encoder = runLengthEncoder(width);
    for (int number : numbers) {
      encoder.writeInt(number);
    }
    return Optional.of(
        BytesInput.concat(BytesInput.from(new byte[] {(byte) width}), encoder.toBytes()));
  }

  /**
   * With more pages to come, a few repeats promise many. A file's only page must gain by itself.
   */
  private boolean pays(PlainValues distinct, boolean onlyPage) {
    return onlyPage
        ? distinct.size + 2 * values.count < values.size
        : (values.count - distinct.count) * RAREST_REPEATS > values.count;
  }

  private void closeDictionary() throws IOException {
    if (dictionary != null && dictionaryInUse) {
      PlainValues distinct = dictionary.entries();
      pages.writeDictionaryPage(
          new DictionaryPage(
              BytesInput.from(distinct.bytes, 0, distinct.size),
              distinct.count,
              Encoding.PLAIN_DICTIONARY));
    }
    dictionary = null;
  }

  private BytesInput plainValues() {
    if (!isBoolean()) {
      return BytesInput.from(values.bytes, 0, values.size);
    }
    ValuesWriter bits = new BooleanPlainValuesWriter();
    for (int i = 0; i < values.count; i++) {
      bits.writeBoolean(values.intAt(values.start(i)) != 0);
    }
    return bits.getBytes();
  }

  private boolean isBoolean() {
    return column.getPrimitiveType().getPrimitiveTypeName() == PrimitiveTypeName.BOOLEAN;
  }

  private RunLengthBitPackingHybridEncoder runLengthEncoder(int width) {
    return new RunLengthBitPackingHybridEncoder(
        width, 16 + entries * width / Byte.SIZE, PAGE_BYTES, HeapByteBufferAllocator.getInstance());
  }
}
