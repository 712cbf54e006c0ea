package dev.skep.formats.text;

import dev.skep.columns.vector.Bytes;
import java.util.Arrays;

/// Some text, with one bit for each of its bytes that is a field delimiter and one for each that
/// may end a line. With these, finding a line or a field takes no look at the bytes between.
final class Block {
  /// Room after the text, so that it can be read in whole groups and words.
  static final int PADDING = 2 * Long.SIZE;

  static final int SPARE_ENDS = 3;

  private static final long ONES = 0x0101010101010101L;
  private static final long LOW_BITS = 0x7F7F7F7F7F7F7F7FL;
  private static final long HIGH_BITS = ~LOW_BITS;

  private final byte[] delimiter;
  private final int escape;
  private byte[] data = {};
  private int length;
  private long[] delimiters = {};
  private long[] lineEnds = {};
  private boolean shared;

  Block(Delimiters syntax) {
    delimiter = syntax.fieldBytes();
    escape = syntax.escape();
  }

  byte[] data() {
    return data;
  }

  int length() {
    return length;
  }

  int delimiterLength() {
    return delimiter.length;
  }

  /// Says that a vector points into the text, which therefore must never change.
  void share() {
    shared = true;
  }

  /// Drops the text before `from`, and gives an array with room for `more` bytes after the rest.
  byte[] keepFrom(int from, int more) {
    int kept = length - from;
    byte[] old = data;
    if (shared || kept + more + PADDING > data.length) {
      data = new byte[kept + more + PADDING];
      shared = false;
    }
    System.arraycopy(old, from, data, 0, kept);
    length = kept;
    return data;
  }

  /// Takes in the bytes that were put after the text. The text must begin with a line.
  void extend(int added) {
    length += added;
    int groups = (length >>> 6) + 1;
    if (delimiters.length <= groups) {
      delimiters = new long[groups + 1];
      lineEnds = new long[groups + 1];
    }
    mark(data, groups, (delimiter[0] & 0xFFL) * ONES, delimiters, lineEnds);
    if (escape != Delimiters.NO_ESCAPE || delimiter.length > 1) {
      unmarkFalseDelimiters();
    }
  }

  /// The position of the first CR or LF from `start` on, or the length if there is none.
  int nextLineEnd(int start) {
    int position = start;
    while (position < length) {
      long marks = window(lineEnds, position);
      position += Long.numberOfTrailingZeros(marks);
      if (marks != 0) {
        if (data[position] == '\n' || data[position] == '\r') {
          break;
        }
        position++;
      }
    }
    return Math.min(position, length);
  }

  /// Writes where the first `count` fields of a line end, from `ends[first]` on. Any number from
  /// `end` up stands for the line's end. The [#SPARE_ENDS] places after them may be overwritten.
  void findFieldEnds(int start, int end, int count, int[] ends, int first) {
    int next = first;
    int limit = first + count;
    for (int position = start; position < end && next < limit; position += Long.SIZE) {
      long marks = window(delimiters, position);
      int stop = Math.min(next + Long.bitCount(marks), limit);
      // Going in fours makes the number of turns easier to predict.
      for (int place = next; place < stop; place += 4) {
        for (int i = 0; i < 4; i++) {
          ends[place + i] = position + Long.numberOfTrailingZeros(marks);
          marks &= marks - 1;
        }
      }
      next = stop;
    }
    for (; next < limit; next++) {
      ends[next] = end;
    }
  }

  /// The position of the first delimiter from `start` on, or the length if there is none.
  private int nextDelimiter(int start) {
    for (int position = start; position < length; position += Long.SIZE) {
      long marks = window(delimiters, position);
      if (marks != 0) {
        return Math.min(position + Long.numberOfTrailingZeros(marks), length);
      }
    }
    return length;
  }

  /// The 64 bits that begin at `position`.
  private static long window(long[] bits, int position) {
    int group = position >>> 6;
    return (bits[group] >>> position) | (bits[group + 1] << 1 << ~position);
  }

  /// Tests eight bytes at a time, with no branch. Bytes 10 to 13 count as line ends.
  private static void mark(
      byte[] data, int groups, long delimiter, long[] delimiters, long[] lineEnds) {
    for (int group = 0; group < groups; group++) {
      long others = 0;
      long ends = 0;
      for (int i = 0; i < Long.BYTES; i++) {
        long word = Bytes.word(data, group * Long.SIZE + i * Long.BYTES);
        long difference = word ^ delimiter;
        others = (others >>> 1) | ((((difference & LOW_BITS) + LOW_BITS) | difference) & HIGH_BITS);
        long low = word & LOW_BITS;
        long fromLineFeed = low + (0x80 - '\n') * ONES;
        long pastReturn = low + (0x7F - '\r') * ONES;
        ends = (ends >>> 1) | (fromLineFeed & ~(pastReturn | word) & HIGH_BITS);
      }
      delimiters[group] = transpose(~others);
      lineEnds[group] = transpose(ends);
    }
  }

  /// Swaps rows and columns of eight bytes of eight bits, which puts the marks in the text's order.
  private static long transpose(long bits) {
    return swap(
        swap(swap(bits, 7, 0x00AA00AA00AA00AAL), 14, 0x0000CCCC0000CCCCL), 28, 0x00000000F0F0F0F0L);
  }

  private static long swap(long bits, int distance, long mask) {
    long different = (bits ^ (bits >>> distance)) & mask;
    return bits ^ different ^ (different << distance);
  }

  /// Leaves only the delimiters that are whole, not escaped and no part of an earlier one.
  private void unmarkFalseDelimiters() {
    int free = 0;
    for (int position = nextDelimiter(0);
        position < length;
        position = nextDelimiter(position + 1)) {
      int escapes = 0;
      while (position - escapes > free && data[position - escapes - 1] == escape) {
        escapes++;
      }
      int end = Math.min(position + delimiter.length, length);
      if (position >= free
          && escapes % 2 == 0
          && Arrays.equals(data, position, end, delimiter, 0, delimiter.length)) {
        free = end;
      } else {
        delimiters[position >>> 6] &= ~(1L << position);
      }
    }
  }
}
