package dev.skep.formats.orc;

import dev.skep.columns.vector.Batch;
import dev.skep.columns.vector.Bytes;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;

/// Decodes version 2 of ORC's run-length encoding of integers, many runs at a time. The library's
/// decoder, which goes value by value, takes several times as long.
final class IntegerRuns {
  private static final int LONGEST_RUN = 512;
  private static final int MOST_PATCHES = 31;
  private static final int SHORTEST_REPEAT = 3;

  /// The widths in bits that the codes from 24 on stand for; a lower code stands for one more.
  private static final int[] LARGE_WIDTHS = {26, 28, 30, 32, 40, 48, 56, 64};

  private static final int SMALL_WIDTHS = 24;

  private final ByteWindow input;
  private final boolean signed;
  private final long[] values = new long[Batch.MAX_ROWS + LONGEST_RUN];
  private final long[] patches = new long[MOST_PATCHES];
  private int given;
  private int size;

  IntegerRuns(InputStream source, boolean signed) {
    this.input = new ByteWindow(source);
    this.signed = signed;
  }

  /// The next values, at the start of an array that is valid until the next call.
  ///
  /// @param count at most `Batch.MAX_ROWS`
  long[] next(int count) throws IOException {
    size -= given;
    System.arraycopy(values, given, values, 0, size);
    given = count;
    while (size < count) {
      input.fill();
      int header = input.nextByte();
      switch (header >>> 6) {
        case 0 -> repeat(header);
        case 1 -> direct(header);
        case 2 -> patched(header);
        default -> deltas(header);
      }
    }
    input.check();
    return values;
  }

  private void repeat(int header) {
    long value = decode(nextBigEndian((header >>> 3) + 1));
    // Filling the longest repeat every time spares a loop whose length is hard to predict.
    for (int i = 0; i < SHORTEST_REPEAT + 7; i++) {
      values[size + i] = value;
    }
    size += (header & 7) + SHORTEST_REPEAT;
  }

  private void direct(int header) {
    int end = size + length(header);
    unpack(width(header >>> 1), values, size, end);
    if (signed) {
      for (int i = size; i < end; i++) {
        values[i] = ByteWindow.fromZigzag(values[i]);
      }
    }
    size = end;
  }

  /// Offsets from a base, some of which get high bits from a list of gaps and patches.
  private void patched(int header) {
    int width = width(header >>> 1);
    int length = length(header);
    int third = input.nextByte();
    int fourth = input.nextByte();
    int baseBytes = (third >>> 5) + 1;
    long signBit = 1L << (baseBytes * Byte.SIZE - 1);
    long stored = nextBigEndian(baseBytes);
    long base = (stored & signBit) == 0 ? stored : -(stored & ~signBit);
    unpack(width, values, size, size + length);
    int patchWidth = width(third);
    int patchCount = fourth & MOST_PATCHES;
    unpack(roundedUp(patchWidth + (fourth >>> 5) + 1), patches, 0, patchCount);
    long place = 0;
    for (int i = 0; i < patchCount; i++) {
      place += patches[i] >>> patchWidth;
      values[size + (int) Objects.checkIndex(place, length)] |=
          (patches[i] & ((1L << patchWidth) - 1)) << width;
    }
    for (int i = size; i < size + length; i++) {
      values[i] += base;
    }
    size += length;
  }

  /// A first value and step. Later steps have that step's sign, and without a width its size too.
  private void deltas(int header) {
    int end = size + length(header);
    long value = decode(input.nextVarint());
    long step = ByteWindow.fromZigzag(input.nextVarint());
    if ((header >>> 1 & 31) == 0) {
      for (int i = size; i < end; i++, value += step) {
        values[i] = value;
      }
    } else {
      values[size] = value;
      value += step;
      values[size + 1] = value;
      unpack(width(header >>> 1), values, size + 2, Math.max(end, size + 2));
      for (int i = size + 2; i < end; i++) {
        value += step < 0 ? -values[i] : values[i];
        values[i] = value;
      }
    }
    size = end;
  }

  /// Values of over 32 bits are whole bytes, so each lies within one word.
  private void unpack(int width, long[] target, int from, int to) {
    byte[] data = input.data;
    int bit = input.position * Byte.SIZE;
    int i = from;
    // Four values of 16 bits begin on a byte, and four of up to 14 fit a word wherever they begin.
    if (width <= 14 || width == 16) {
      for (; i + 4 <= to; i += 4, bit += 4 * width) {
        long word = wordAt(data, bit);
        target[i] = word >>> -width;
        target[i + 1] = word << width >>> -width;
        target[i + 2] = word << (2 * width) >>> -width;
        target[i + 3] = word << (3 * width) >>> -width;
      }
    } else if (width <= 28) {
      for (; i + 2 <= to; i += 2, bit += 2 * width) {
        long word = wordAt(data, bit);
        target[i] = word >>> -width;
        target[i + 1] = word << width >>> -width;
      }
    }
    for (; i < to; i++, bit += width) {
      target[i] = wordAt(data, bit) >>> -width;
    }
    input.position = (bit + 7) >>> 3;
  }

  /// At least 57 bits from `bit` on, the first in the highest place.
  private static long wordAt(byte[] data, int bit) {
    return Long.reverseBytes(Bytes.word(data, bit >>> 3)) << (bit & 7);
  }

  private long nextBigEndian(int bytes) {
    long word = wordAt(input.data, input.position * Byte.SIZE);
    input.position += bytes;
    return word >>> (Long.SIZE - bytes * Byte.SIZE);
  }

  private int length(int header) {
    return ((header & 1) << Byte.SIZE | input.nextByte()) + 1;
  }

  private long decode(long stored) {
    return signed ? ByteWindow.fromZigzag(stored) : stored;
  }

  /// @param code in its lowest five bits
  private static int width(int code) {
    int own = code & 31;
    return own < SMALL_WIDTHS ? own + 1 : LARGE_WIDTHS[own - SMALL_WIDTHS];
  }

  private static int roundedUp(int bits) {
    int code = Math.min(bits, SMALL_WIDTHS) - 1;
    while (code < 31 && width(code) < bits) {
      code++;
    }
    return width(code);
  }
}
