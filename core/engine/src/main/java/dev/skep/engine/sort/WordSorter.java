package dev.skep.engine.sort;

import dev.skep.engine.pipeline.Crew;

/// Sorts ranges of words stably, and the rows beside them: by radix, most significant bits first,
/// and by insertion once a range is short.
final class WordSorter {
  private static final int INSERTION_LIMIT = 32;
  private static final int MAX_DIGIT_BITS = 11;

  private final long[] words;
  private final int[] rows;
  private final long[] spareWords;
  private final int[] spareRows;
  private final Crew crew;

  WordSorter(long[] words, int[] rows, Crew crew) {
    this.crew = crew;
    this.words = words;
    this.rows = rows;
    this.spareWords = new long[words.length];
    this.spareRows = new int[rows.length];
  }

  /// Several threads may sort at once, each its own range.
  void sort(int from, int to) {
    if (to - from <= INSERTION_LIMIT) {
      sortByInsertion(from, to);
      return;
    }
    long low = words[from];
    long high = low;
    boolean isSorted = true;
    for (int i = from + 1; i < to; i++) {
      isSorted &= words[i] >= high;
      low = Math.min(low, words[i]);
      high = Math.max(high, words[i]);
    }
    if (isSorted) {
      return;
    }
    int digitBits = Math.min(MAX_DIGIT_BITS, 30 - Integer.numberOfLeadingZeros(to - from));
    int shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(high - low) - digitBits);
    int[] ends = distribute(from, to, low, shift, (int) ((high - low) >>> shift) + 1);
    if (shift == 0) {
      return;
    }
    if (to - from > RowSorter.ROWS_PER_PIECE) {
      crew.forEach(ends.length, digit -> sort(digit == 0 ? from : ends[digit - 1], ends[digit]));
      return;
    }
    for (int digit = 0, start = from; digit < ends.length; start = ends[digit++]) {
      if (ends[digit] - start > 1) {
        sort(start, ends[digit]);
      }
    }
  }

  /// Orders a range by one digit, and gives where each digit's words end.
  private int[] distribute(int from, int to, long low, int shift, int digits) {
    int[] next = new int[digits];
    for (int i = from; i < to; i++) {
      next[(int) ((words[i] - low) >>> shift)]++;
    }
    for (int digit = 0, start = from; digit < digits; digit++) {
      int count = next[digit];
      next[digit] = start;
      start += count;
    }
    for (int i = from; i < to; i++) {
      int target = next[(int) ((words[i] - low) >>> shift)]++;
      spareWords[target] = words[i];
      spareRows[target] = rows[i];
    }
    System.arraycopy(spareWords, from, words, from, to - from);
    System.arraycopy(spareRows, from, rows, from, to - from);
    return next;
  }

  private void sortByInsertion(int from, int to) {
    for (int i = from + 1; i < to; i++) {
      long word = words[i];
      int row = rows[i];
      int target = i;
      for (; target > from && words[target - 1] > word; target--) {
        words[target] = words[target - 1];
        rows[target] = rows[target - 1];
      }
      words[target] = word;
      rows[target] = row;
    }
  }
}
