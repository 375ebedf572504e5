package io.hiveingestion.runtime.row;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A value of any column type, made to be filled again and again so that a record costs no
 * allocation. Its type is known to whoever fills and reads it:
 *
 * <ul>
 *   <li>booleans, integers, DATE (days) and TIME (milliseconds) are a {@link #number};
 *   <li>FLOAT and DOUBLE are a {@link #real}, and DECIMAL is its unscaled integer;
 *   <li>TIMESTAMP is wall-clock milliseconds, TIMESTAMP_LTZ epoch milliseconds, plus {@link
 *       #nanos};
 *   <li>text (UTF-8) and bytes are a slice of an array, usually the Kafka record's own;
 *   <li>ROW and ARRAY are children, and MAP is keys and values in turn.
 * </ul>
 *
 * <p>On a record's path, a reference is stored only if it has changed, which it seldom has. The
 * collector makes each such store to a long-lived object cost a memory fence.
 */
public final class Value {
  /** Bounds the memory that one record can take. */
  public static final int MOST_PER_RECORD = 1_000_000;

  /** What takes ever new references is replaced this often, and so never grows old. */
  public static final int STORES_WHILE_YOUNG = 4096;

  private static final byte[] NO_BYTES = {};
  private static final Value[] NO_CHILDREN = {};

  private boolean present;
  private long number;
  private int nanos;
  private byte[] bytes = NO_BYTES;
  private int offset;
  private int size;
  private Value[] children = NO_CHILDREN;
  private int shares;

  public boolean isNull() {
    return !present;
  }

  public void setNull() {
    present = false;
  }

  public long number() {
    return number;
  }

  public void setNumber(long number) {
    this.present = true;
    this.number = number;
    this.size = 0;
  }

  public double real() {
    return Double.longBitsToDouble(number);
  }

  public void setReal(double real) {
    setNumber(Double.doubleToRawLongBits(real));
  }

  /** The nanoseconds within the millisecond. */
  public int nanos() {
    return nanos;
  }

  public void setTimestamp(long millis, int nanos) {
    setNumber(millis);
    this.nanos = nanos;
  }

  /** Whether an unscaled decimal fits in {@link #number}. */
  public boolean isCompact() {
    return size == 0;
  }

  public BigInteger unscaled() {
    return isCompact() ? BigInteger.valueOf(number) : new BigInteger(bytes, offset, size);
  }

  public void setUnscaled(BigInteger unscaled) {
    if (unscaled.bitLength() < Long.SIZE) {
      setNumber(unscaled.longValue());
    } else {
      setBytes(unscaled.toByteArray());
    }
  }

  public byte[] bytes() {
    return bytes;
  }

  public int offset() {
    return offset;
  }

  /** The number of bytes, or of children. */
  public int size() {
    return size;
  }

  @SuppressWarnings("ReferenceEquality")
  public void setBytes(byte[] bytes, int offset, int size) {
    this.present = true;
    if (this.bytes != bytes) {
      this.bytes = bytes;
    }
    this.offset = offset;
    this.size = size;
  }

  public void setBytes(byte[] bytes) {
    setBytes(bytes, 0, bytes.length);
  }

  public void setBytesOrNull(@Nullable ByteBuffer buffer) {
    if (buffer == null) {
      setNull();
    } else {
      setBytes(buffer.array(), buffer.arrayOffset() + buffer.position(), buffer.remaining());
    }
  }

  public byte[] copyOfBytes() {
    return Arrays.copyOfRange(bytes, offset, offset + size);
  }

  public String text() {
    return new String(bytes, offset, size, UTF_8);
  }

  public void setText(String text) {
    setBytes(text.getBytes(UTF_8));
  }

  public Value child(int index) {
    return children[index];
  }

  /** Makes this a ROW, ARRAY or MAP of so many children, all NULL. */
  public void setChildren(int count) {
    present = true;
    size = count;
    reserve(count);
    for (int i = 0; i < count; i++) {
      children[i].present = false;
    }
  }

  /** Adds a NULL child, and returns it to be filled. */
  public Value addChild() {
    if (size == children.length) {
      reserve(size + size / 2 + 1);
    }
    Value child = children[size++];
    child.present = false;
    return child;
  }

  /** Puts a value that is filled elsewhere in a child's place, without a copy. */
  @SuppressWarnings("ReferenceEquality")
  public void shareChild(int index, Value other) {
    if (children[index] != other) {
      // The copy is young.
      if (++shares % STORES_WHILE_YOUNG == 0) {
        children = children.clone();
      }
      children[index] = other;
    }
  }

  /** An object that is equal for equal values of one type that has no children. */
  public Object identity() {
    return size == 0 ? List.of(number, nanos) : ByteBuffer.wrap(bytes, offset, size);
  }

  private void reserve(int count) {
    int had = children.length;
    if (had < count) {
      children = Arrays.copyOf(children, count);
      for (int i = had; i < count; i++) {
        children[i] = new Value();
      }
    }
  }
}
