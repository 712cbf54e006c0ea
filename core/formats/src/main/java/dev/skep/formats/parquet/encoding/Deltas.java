package dev.skep.formats.parquet.encoding;

import dev.skep.columns.vector.BytesBuilder;
import dev.skep.columns.vector.BytesVector;
import dev.skep.columns.vector.LongVector;

/// The three DELTA encodings. Each method reads one page, which has at most `limit` values.
final class Deltas {
  private Deltas() {}

  /// @param narrow whether the numbers are of 32 bits, and wrap at that width
  static LongVector integers(ByteCursor input, int limit, boolean narrow) {
    long blockSize = input.readVarint();
    long parts = input.readVarint();
    long count = input.readVarint();
    Malformed.unless(
        blockSize > 0
            && blockSize <= Integer.MAX_VALUE
            && parts > 0
            && parts <= blockSize
            && blockSize % (parts * 8) == 0
            && count >= 0
            && count <= limit,
        "a page of differences has an impossible header");
    int partSize = (int) (blockSize / parts);
    byte[] data = input.data();
    long[] values = new long[(int) count + 1];
    values[0] = input.readZigZag();
    for (int done = 1; done < count; ) {
      long least = input.readZigZag();
      int widths = input.take(parts);
      for (int part = 0; part < parts && done < count; part++) {
        int width = data[widths + part] & 0xFF;
        Malformed.unless(width <= Long.SIZE, "a page has an impossible bit width");
        int length = (int) Math.min(partSize, count - done);
        long used = ((long) length * width + 7) / 8;
        int start = input.take(Math.max(used, Math.min(partSize / 8L * width, input.remaining())));
        addDifferences(data, start, width, least, values, done, done + length);
        done += length;
      }
    }
    for (int i = 0; narrow && i < values.length; i++) {
      values[i] = (int) values[i];
    }
    return new LongVector((int) count, values, null);
  }

  /// All the lengths, then all the bytes.
  static BytesVector bytesAfterLengths(ByteCursor input, int limit) {
    LongVector sizes = integers(input, limit, true);
    int[] starts = new int[sizes.size()];
    int[] lengths = new int[sizes.size()];
    for (int i = 0; i < starts.length; i++) {
      lengths[i] = (int) sizes.values()[i];
      starts[i] = input.take(lengths[i]);
    }
    return new BytesVector(starts.length, input.data(), starts, lengths, null);
  }

  /// How much each value shares with the one before it, then what is left of each.
  static BytesVector bytesAfterPrefixes(ByteCursor input, int limit) {
    LongVector prefixes = integers(input, limit, true);
    BytesVector suffixes = bytesAfterLengths(input, limit);
    Malformed.unless(prefixes.size() == suffixes.size(), "a page's prefixes and suffixes differ");
    BytesBuilder values = new BytesBuilder(suffixes.size());
    int previous = 0;
    for (int i = 0; i < suffixes.size(); i++) {
      int shared = (int) prefixes.values()[i];
      int start = values.position();
      Malformed.unless(shared >= 0 && shared <= start - previous, "a prefix is too long");
      values.write(values.reserve(shared), previous, shared);
      values.append(suffixes.data(), suffixes.starts()[i], suffixes.lengths()[i]);
      previous = start;
    }
    return values.build();
  }

  private static void addDifferences(
      byte[] data, int start, int width, long least, long[] values, int from, int to) {
    long mask = width == Long.SIZE ? -1 : (1L << width) - 1;
    long value = values[from - 1];
    long bit = (long) start * Byte.SIZE;
    for (int i = from; i < to; i++, bit += width) {
      int position = (int) (bit >>> 3);
      int shift = (int) (bit & 7);
      long word = Words.getLong(data, position) >>> shift;
      if (shift + width > Long.SIZE) {
        word |= (long) data[position + Long.BYTES] << (Long.SIZE - shift);
      }
      value += least + (word & mask);
      values[i] = value;
    }
  }
}
