package dev.skep.formats.binary;

import dev.skep.columns.vector.BytesBuilder;
import java.nio.ByteBuffer;

/// Hadoop's integers of varying length, and its fixed ones, highest byte first.
public final class Varints {
  /// A first byte below this gives the sign and the number of bytes that follow.
  private static final int SMALLEST_SINGLE = -112;

  private static final int NEGATIVE_BASE = -120;

  private Varints() {}

  /// How many bytes follow this first one.
  public static int following(byte first) {
    return first >= SMALLEST_SINGLE
        ? 0
        : (first < NEGATIVE_BASE ? NEGATIVE_BASE : SMALLEST_SINGLE) - first;
  }

  public static long read(ByteBuffer in) {
    return read(in.get(), in);
  }

  public static long read(byte first, ByteBuffer rest) {
    if (first >= SMALLEST_SINGLE) {
      return first;
    }
    long value = 0;
    for (int i = following(first); i > 0; i--) {
      value = (value << Byte.SIZE) | (rest.get() & 0xFF);
    }
    return first < NEGATIVE_BASE ? ~value : value;
  }

  /// Reads a number of bytes or rows.
  ///
  /// @throws IllegalArgumentException if it is negative or more than `most`
  public static int readCount(ByteBuffer in, long most) {
    return count(read(in), most);
  }

  public static int count(long value, long most) {
    if (value < 0 || value > Math.min(most, Integer.MAX_VALUE)) {
      throw new IllegalArgumentException("it holds the impossible length " + value);
    }
    return (int) value;
  }

  public static void write(long value, BytesBuilder out) {
    if (value >= SMALLEST_SINGLE && value <= Byte.MAX_VALUE) {
      out.write((int) value);
      return;
    }
    long magnitude = value < 0 ? ~value : value;
    int count = Long.BYTES - Long.numberOfLeadingZeros(magnitude) / Byte.SIZE;
    out.write((value < 0 ? NEGATIVE_BASE : SMALLEST_SINGLE) - count);
    writeFixed(magnitude, count, out);
  }

  /// Writes the lowest `count` bytes.
  public static void writeFixed(long value, int count, BytesBuilder out) {
    for (int i = count - 1; i >= 0; i--) {
      out.write((int) (value >>> (i * Byte.SIZE)));
    }
  }

  /// Writes some bytes after their number.
  public static void writeCounted(byte[] data, int start, int length, BytesBuilder out) {
    write(length, out);
    out.write(data, start, length);
  }
}
