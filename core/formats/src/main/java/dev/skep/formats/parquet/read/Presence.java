package dev.skep.formats.parquet.read;

import java.util.Arrays;

/// Which of some rows have a value, as a bit for each. Bits past the last row are clear.
record Presence(long[] bits, int size, int present) {
  static Presence of(long[] bits, int size) {
    int present = 0;
    for (long word : bits) {
      present += Long.bitCount(word);
    }
    return new Presence(bits, size, present);
  }

  static Presence allBut(boolean[] nulls) {
    long[] bits = newBits(nulls.length);
    for (int row = 0; row < nulls.length; row++) {
      bits[row >>> 6] |= (nulls[row] ? 0L : 1L) << row;
    }
    return of(bits, nulls.length);
  }

  /// With a word to spare, so that bits can be written across a boundary without a test.
  static long[] newBits(int size) {
    return new long[(size >>> 6) + 2];
  }

  /// The presence of `rows[0..count)`.
  ///
  /// @param positions takes the place of each of their values among the values of all rows
  Presence select(int[] rows, int count, int[] positions) {
    int[] before = new int[bits.length];
    for (int word = 1; word < bits.length; word++) {
      before[word] = before[word - 1] + Long.bitCount(bits[word - 1]);
    }
    long[] selected = newBits(count);
    int kept = 0;
    for (int first = 0; first < count; first += Long.SIZE) {
      long some = 0;
      for (int i = first; i < Math.min(count, first + Long.SIZE); i++) {
        int row = rows[i];
        long word = bits[row >>> 6];
        long bit = word >>> row & 1;
        positions[kept] = before[row >>> 6] + Long.bitCount(word & ~(-1L << row));
        kept += (int) bit;
        some |= bit << i;
      }
      selected[first >>> 6] = some;
    }
    return new Presence(selected, count, kept);
  }

  boolean[] nulls() {
    boolean[] nulls = new boolean[size];
    for (int first = 0; first < size; first += Long.SIZE) {
      long rows = size - first < Long.SIZE ? ~(-1L << size) : -1;
      for (long rest = ~bits[first >>> 6] & rows; rest != 0; rest &= rest - 1) {
        nulls[first + Long.numberOfTrailingZeros(rest)] = true;
      }
    }
    return nulls;
  }

  /// Puts `values` at the rows that have one, in order, and `filler` at the others.
  int[] spread(int[] values, int filler) {
    int[] spread = new int[size];
    Arrays.fill(spread, filler);
    int next = 0;
    for (int word = 0; word < bits.length; word++) {
      for (long rest = bits[word]; rest != 0; rest &= rest - 1) {
        spread[word * Long.SIZE + Long.numberOfTrailingZeros(rest)] = values[next++];
      }
    }
    return spread;
  }

  long[] spread(long[] values) {
    long[] spread = new long[size];
    int next = 0;
    for (int word = 0; word < bits.length; word++) {
      for (long rest = bits[word]; rest != 0; rest &= rest - 1) {
        spread[word * Long.SIZE + Long.numberOfTrailingZeros(rest)] = values[next++];
      }
    }
    return spread;
  }
}
