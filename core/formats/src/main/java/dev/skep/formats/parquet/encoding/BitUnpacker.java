package dev.skep.formats.parquet.encoding;

/// Reads numbers of 0 to 32 bits that are packed lowest bit first, in a padded array. Eight of them
/// always end on a byte, so such groups are unpacked from as few words as hold them.
final class BitUnpacker {
  private BitUnpacker() {}

  static int get(byte[] data, int start, int width, int index) {
    long bit = (long) index * width;
    return (int)
        ((Words.getLong(data, start + (int) (bit >>> 3)) >>> (bit & 7)) & ((1L << width) - 1));
  }

  /// Unpacks `count` numbers, beginning with the one at `first`.
  static void unpack(byte[] data, int start, int width, int first, int count, int[] out, int at) {
    int head = Math.min(count, -first & 7);
    for (int i = 0; i < head; i++) {
      out[at + i] = get(data, start, width, first + i);
    }
    int whole = (count - head) & ~7;
    int position = start + ((first + head) >>> 3) * width;
    if (width <= 8) {
      eightPerWord(data, position, width, out, at + head, at + head + whole);
    } else if (width <= 16) {
      fourPerWord(data, position, width, out, at + head, at + head + whole);
    } else if (width <= 28) {
      twoPerWord(data, position, width, out, at + head, at + head + whole);
    } else {
      whole = 0;
    }
    for (int i = head + whole; i < count; i++) {
      out[at + i] = get(data, start, width, first + i);
    }
  }

  private static void eightPerWord(byte[] data, int start, int width, int[] out, int from, int to) {
    int mask = (1 << width) - 1;
    int position = start;
    for (int i = from; i < to; i += 8, position += width) {
      long word = Words.getLong(data, position);
      int low = (int) word;
      int high = (int) (word >>> (4 * width));
      out[i] = low & mask;
      out[i + 1] = (low >>> width) & mask;
      out[i + 2] = (low >>> (2 * width)) & mask;
      out[i + 3] = (low >>> (3 * width)) & mask;
      out[i + 4] = high & mask;
      out[i + 5] = (high >>> width) & mask;
      out[i + 6] = (high >>> (2 * width)) & mask;
      out[i + 7] = (high >>> (3 * width)) & mask;
    }
  }

  private static void fourPerWord(byte[] data, int start, int width, int[] out, int from, int to) {
    int mask = (1 << width) - 1;
    int position = start;
    for (int i = from; i < to; i += 8, position += width) {
      long low = Words.getLong(data, position);
      long high = Words.getLong(data, position + (width >>> 1)) >>> ((width & 1) * 4);
      out[i] = (int) low & mask;
      out[i + 1] = (int) (low >>> width) & mask;
      out[i + 2] = (int) (low >>> (2 * width)) & mask;
      out[i + 3] = (int) (low >>> (3 * width)) & mask;
      out[i + 4] = (int) high & mask;
      out[i + 5] = (int) (high >>> width) & mask;
      out[i + 6] = (int) (high >>> (2 * width)) & mask;
      out[i + 7] = (int) (high >>> (3 * width)) & mask;
    }
  }

  private static void twoPerWord(byte[] data, int start, int width, int[] out, int from, int to) {
    int mask = (1 << width) - 1;
    long bit = (long) start * Byte.SIZE;
    for (int i = from; i < to; i += 2, bit += 2L * width) {
      long word = Words.getLong(data, (int) (bit >>> 3)) >>> (bit & 7);
      out[i] = (int) word & mask;
      out[i + 1] = (int) (word >>> width) & mask;
    }
  }
}
