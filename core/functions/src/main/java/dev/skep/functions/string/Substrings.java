package dev.skep.functions.string;

import dev.skep.columns.vector.Bytes;
import java.util.BitSet;

/// Parts of a value, as [Slices].
final class Substrings {
  private Substrings() {}

  /// @param position counts code points from 1, or from the end if negative; 0 is the same as 1
  static long ofText(Bytes text, long position, long length) {
    byte[] data = text.data();
    int end = text.end();
    if (length <= 0 || position < -text.length()) {
      return Slices.EMPTY;
    }
    int start = text.start();
    if (position > 1) {
      start = Utf8.forward(data, start, end, position - 1);
    } else if (position < 0) {
      start = Utf8.backward(data, start, end, -position);
    }
    return start < 0 ? Slices.EMPTY : Slices.of(start, Utf8.forward(data, start, end, length));
  }

  /// Like [#ofText], counting bytes.
  static long ofBinary(Bytes value, long position, long length) {
    if (length <= 0 || position < -value.length() || position > value.length()) {
      return Slices.EMPTY;
    }
    int start =
        (int) (position < 0 ? value.end() + position : value.start() + Math.max(position - 1, 0));
    return Slices.of(start, start + (int) Math.min(length, value.end() - start));
  }

  /// What precedes occurrence `count` of the delimiter, or follows it if counted from the end.
  static long toDelimiter(Bytes text, Needle delimiter, long count) {
    if (count == 0 || delimiter.length() == 0) {
      return Slices.EMPTY;
    }
    int start = text.start();
    int end = text.end();
    // As in Hive, occurrences may overlap.
    int found = count > 0 ? start - 1 : end - delimiter.length() + 1;
    for (long left = count; left != 0; left -= Long.signum(count)) {
      found =
          count > 0
              ? delimiter.find(text.data(), found + 1, end)
              : delimiter.findLast(text.data(), start, found - 1 + delimiter.length());
      if (found < 0) {
        return Slices.of(start, end);
      }
    }
    return count > 0 ? Slices.of(start, found) : Slices.of(found + delimiter.length(), end);
  }

  static long trimSpaces(Bytes text, boolean leading, boolean trailing) {
    byte[] data = text.data();
    int start = text.start();
    int end = text.end();
    while (leading && start < end && data[start] == ' ') {
      start++;
    }
    while (trailing && start < end && data[end - 1] == ' ') {
      end--;
    }
    return Slices.of(start, end);
  }

  static long trim(Bytes text, BitSet codePoints, boolean leading, boolean trailing) {
    byte[] data = text.data();
    int start = text.start();
    int end = text.end();
    while (leading && start < end) {
      int next = Utf8.next(data, start, end);
      if (!codePoints.get(Utf8.decode(data, start, next))) {
        break;
      }
      start = next;
    }
    while (trailing && start < end) {
      int previous = Utf8.backward(data, start, end, 1);
      if (previous < 0 || !codePoints.get(Utf8.decode(data, previous, end))) {
        break;
      }
      end = previous;
    }
    return Slices.of(start, end);
  }

  static BitSet codePoints(Bytes characters) {
    BitSet set = new BitSet();
    characters.toString().codePoints().forEach(set::set);
    return set;
  }
}
