package dev.skep.functions.string;

import dev.skep.columns.vector.Bytes;
import dev.skep.columns.vector.BytesBuilder;

/// Code points in UTF-8 bytes. Every byte that does not continue a sequence counts as one, so
/// malformed text is measured and cut without failing.
public final class Utf8 {
  public static final long HIGH_BITS = 0x8080808080808080L;
  public static final long LOW_BITS = 0x0101010101010101L;

  private Utf8() {}

  public static boolean isAscii(Bytes text) {
    byte[] data = text.data();
    int end = text.end();
    int position = text.start();
    long seen = 0;
    for (; position + Long.BYTES <= end; position += Long.BYTES) {
      seen |= Bytes.word(data, position);
    }
    return ((seen | Bytes.partialWord(data, position, end - position)) & HIGH_BITS) == 0;
  }

  public static int length(Bytes text) {
    return count(text.data(), text.start(), text.end());
  }

  /// The number of code points that begin from `start` up to `end`.
  public static int count(byte[] data, int start, int end) {
    int position = start;
    int continuing = 0;
    for (; position + Long.BYTES <= end; position += Long.BYTES) {
      continuing += continuations(Bytes.word(data, position));
    }
    continuing += continuations(Bytes.partialWord(data, position, end - position));
    return end - start - continuing;
  }

  /// The position `codePoints` after `start`, or `end` if there are fewer.
  public static int forward(byte[] data, int start, int end, long codePoints) {
    if (codePoints >= end - start) {
      return end;
    }
    int position = start;
    int left = (int) codePoints;
    for (; left >= Long.BYTES && position + Long.BYTES <= end; position += Long.BYTES) {
      left -= Long.BYTES - continuations(Bytes.word(data, position));
    }
    if (left < Long.BYTES
        && position + left < end
        && (Bytes.partialWord(data, position, left + 1) & HIGH_BITS) == 0) {
      return position + left;
    }
    while (position < end && (continues(data[position]) || left-- > 0)) {
      position++;
    }
    return position;
  }

  /// The position `codePoints` before `end`, or -1 if there are fewer.
  public static int backward(byte[] data, int start, int end, long codePoints) {
    int position = end;
    for (long left = codePoints; left > 0; left -= continues(data[position]) ? 0 : 1) {
      if (--position < start) {
        return -1;
      }
    }
    return position;
  }

  /// Where the code point at `position` ends.
  public static int next(byte[] data, int position, int end) {
    int next = position + 1;
    while (next < end && continues(data[next])) {
      next++;
    }
    return next;
  }

  /// The code point that takes the bytes from `start` up to `end`.
  public static int decode(byte[] data, int start, int end) {
    if (end - start == 1) {
      return data[start] & 0xFF;
    }
    int codePoint = data[start] & (0xFF >> Math.min(end - start + 1, Byte.SIZE));
    for (int position = start + 1; position < end; position++) {
      codePoint = codePoint << 6 | (data[position] & 0x3F);
    }
    return Character.isValidCodePoint(codePoint) ? codePoint : 0xFFFD;
  }

  public static void write(int codePoint, BytesBuilder out) {
    if (codePoint < 0x80) {
      out.write(codePoint);
    } else {
      out.write(Character.toString(codePoint));
    }
  }

  static boolean continues(byte unit) {
    return (unit & 0xC0) == 0x80;
  }

  private static int continuations(long word) {
    return (word & HIGH_BITS) == 0 ? 0 : Long.bitCount(word & ~(word << 1) & HIGH_BITS);
  }
}
