package dev.skep.engine.hash;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Maps rows of words that lie in known ranges, one to one, to small numbers: each word is a digit
/// whose base is the width of its range.
final class Packing {
  /// The code of a row that lies outside the ranges.
  static final long OUTSIDE = -1;

  /// Keeps all arithmetic on ranges far from overflow.
  private static final long MAX_CODES = 1L << 60;

  private final long[] lows;
  private final long[] widths;
  private final long codeCount;

  private Packing(long[] lows, long[] widths, long codeCount) {
    this.lows = lows;
    this.widths = widths;
    this.codeCount = codeCount;
  }

  /// A packing that holds no row.
  static Packing empty(int width) {
    return new Packing(new long[width], new long[width], 0);
  }

  long codeCount() {
    return codeCount;
  }

  /// A packing that also holds these rows, or none if their ranges are too wide. A range that has
  /// to grow at least doubles, so that it seldom has to.
  @Nullable Packing widened(Words words, int count) {
    long[] newLows = new long[lows.length];
    long[] newWidths = new long[lows.length];
    long codes = 1;
    for (int word = 0; word < lows.length; word++) {
      long[] column = words.column(word);
      long low = words.get(word, 0);
      long high = low;
      for (int row = 1; column != null && row < count; row++) {
        low = Math.min(low, column[row]);
        high = Math.max(high, column[row]);
      }
      if (low < -MAX_CODES || high > MAX_CODES) {
        return null;
      }
      if (codeCount > 0) {
        long oldHigh = lows[word] + widths[word] - 1;
        low = low < lows[word] ? Math.min(low, lows[word] - widths[word]) : lows[word];
        high = high > oldHigh ? Math.max(high, oldHigh + widths[word]) : oldHigh;
      }
      newLows[word] = low;
      newWidths[word] = high - low + 1;
      if (newWidths[word] > MAX_CODES / codes) {
        return null;
      }
      codes *= newWidths[word];
    }
    return new Packing(newLows, newWidths, codes);
  }

  /// Writes each row's code, or [#OUTSIDE], and says whether all rows lie inside.
  boolean pack(Words words, int count, long[] codes) {
    if (codeCount == 0 || lows.length == 0) {
      Arrays.fill(codes, 0, count, codeCount == 0 ? OUTSIDE : 0);
      return codeCount > 0;
    }
    long[] first = Objects.requireNonNullElseGet(words.column(0), () -> new long[count]);
    boolean inside = setDigits(first, count, lows[0], widths[0], codes);
    long stride = widths[0];
    for (int word = 1; word < lows.length; word++) {
      long[] column = words.column(word);
      if (column == null && lows[word] != 0) {
        column = new long[count];
      }
      if (column != null) {
        inside &= addDigits(column, count, lows[word], widths[word], stride, codes);
      }
      stride *= widths[word];
    }
    return inside;
  }

  /// Having no product, this loop is one that the compiler turns into SIMD.
  private static boolean setDigits(long[] column, int count, long low, long width, long[] codes) {
    long anyOutside = 0;
    for (int row = 0; row < count; row++) {
      long digit = column[row] - low;
      long outside = (digit | (width - 1 - digit)) >> 63;
      codes[row] = digit | outside;
      anyOutside |= outside;
    }
    return anyOutside == 0;
  }

  private static boolean addDigits(
      long[] column, int count, long low, long width, long stride, long[] codes) {
    long anyOutside = 0;
    for (int row = 0; row < count; row++) {
      long digit = column[row] - low;
      // All ones if the digit is out of range or an earlier one was.
      long outside = (digit | (width - 1 - digit) | codes[row]) >> 63;
      codes[row] = (codes[row] + digit * stride) | outside;
      anyOutside |= outside;
    }
    return anyOutside == 0;
  }
}
