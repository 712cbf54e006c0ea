package dev.skep.functions.string;

import dev.skep.columns.vector.Bytes;
import java.util.Arrays;

/// Where one text occurs in another. Positions count code points from 1, and 0 means nowhere.
final class Positions {
  private Positions() {}

  /// @param from the first position to try, or if negative the last, counted from the end
  /// @param occurrence which of the matches from there, which may overlap
  static long of(Bytes text, Needle needle, long from, long occurrence) {
    if (from == 0 || text.length() == 0 || from < -text.length() || from - 1 > text.length()) {
      return 0;
    }
    if (needle.length() == 0) {
      return 1;
    }
    byte[] data = text.data();
    int start = text.start();
    int end = text.end();
    int found =
        from > 0
            ? Utf8.forward(data, start, end, from - 1) - 1
            : Utf8.backward(data, start, end, -from) + 1;
    for (long left = occurrence; left > 0; left--) {
      found =
          from > 0
              ? needle.find(data, found + 1, end)
              : needle.findLast(data, start, Math.min(end, found - 1 + needle.length()));
      if (found < 0) {
        return 0;
      }
    }
    return Utf8.count(data, start, found) + 1L;
  }

  /// Which of a list's comma-separated items equals `item`.
  static long inList(Bytes item, Bytes list) {
    byte[] data = list.data();
    int start = list.start();
    int number = 1;
    for (int position = start; position <= list.end(); position++) {
      if (position == list.end() || data[position] == ',') {
        if (position - start == item.length()
            && Arrays.equals(data, start, position, item.data(), item.start(), item.end())) {
          return number;
        }
        start = position + 1;
        number++;
      }
    }
    return 0;
  }
}
