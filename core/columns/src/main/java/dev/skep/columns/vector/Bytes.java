package dev.skep.columns.vector;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/// A movable window on one text or binary value. A loop points it at each row in turn, so copy what
/// you keep.
public final class Bytes {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final byte[] EMPTY = {};

  private byte[] data = EMPTY;
  private int start;
  private int length;

  public static Bytes of(String text) {
    byte[] encoded = text.getBytes(UTF_8);
    return new Bytes().set(encoded, 0, encoded.length);
  }

  /// The eight bytes at `position`, the first in the lowest bits.
  public static long word(byte[] data, int position) {
    return (long) WORDS.get(data, position);
  }

  public static void setWord(byte[] data, int position, long word) {
    WORDS.set(data, position, word);
  }

  /// Like [#word], for 0 to 8 bytes; the missing ones are zero.
  public static long partialWord(byte[] data, int position, int count) {
    if (position + Long.BYTES <= data.length) {
      return count == 0 ? 0 : word(data, position) & (-1L >>> (Long.SIZE - count * Byte.SIZE));
    }
    long word = 0;
    for (int i = 0; i < count; i++) {
      word |= (data[position + i] & 0xFFL) << (i * Byte.SIZE);
    }
    return word;
  }

  public Bytes set(byte[] data, int start, int length) {
    // Storing a reference costs a garbage collector's barrier; most rows share their array.
    if (this.data != data) {
      this.data = data;
    }
    this.start = start;
    this.length = length;
    return this;
  }

  public byte[] data() {
    return data;
  }

  public int start() {
    return start;
  }

  public int length() {
    return length;
  }

  public int end() {
    return start + length;
  }

  /// The byte at `offset` from the start of the value.
  public byte at(int offset) {
    return data[start + offset];
  }

  public boolean contentEquals(Bytes other) {
    return length == other.length
        && Arrays.equals(data, start, end(), other.data, other.start, other.end());
  }

  /// Orders by unsigned bytes, which for UTF-8 is by code points.
  public int compare(Bytes other) {
    return Arrays.compareUnsigned(data, start, end(), other.data, other.start, other.end());
  }

  public byte[] toArray() {
    return Arrays.copyOfRange(data, start, end());
  }

  @Override
  public String toString() {
    return new String(data, start, length, UTF_8);
  }
}
