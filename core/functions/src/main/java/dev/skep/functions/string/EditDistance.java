package dev.skep.functions.string;

import dev.skep.columns.error.StopSignal;
import dev.skep.columns.vector.Bytes;

/// The Levenshtein distance in code points. It keeps its work space, so it serves one thread.
final class EditDistance {
  private static final int CHECK_EVERY = 1024;

  private int[] codePoints = {};
  private int[] distances = {};

  long between(Bytes left, Bytes right) {
    int count = load(right);
    for (int column = 0; column <= count; column++) {
      distances[column] = column;
    }
    for (int position = left.start(), row = 1; position < left.end(); row++) {
      int next = Utf8.next(left.data(), position, left.end());
      advance(Utf8.decode(left.data(), position, next), count);
      position = next;
      if (row % CHECK_EVERY == 0) {
        StopSignal.check();
      }
    }
    return distances[count];
  }

  private void advance(int codePoint, int count) {
    int diagonal = distances[0];
    int previous = ++distances[0];
    for (int column = 0; column < count; column++) {
      int above = distances[column + 1];
      int replaced = diagonal + (codePoints[column] == codePoint ? 0 : 1);
      previous = Math.min(Math.min(replaced, above + 1), previous + 1);
      distances[column + 1] = previous;
      diagonal = above;
    }
  }

  private int load(Bytes text) {
    if (distances.length <= text.length()) {
      codePoints = new int[text.length()];
      distances = new int[text.length() + 1];
    }
    int count = 0;
    for (int position = text.start(); position < text.end(); ) {
      int next = Utf8.next(text.data(), position, text.end());
      codePoints[count++] = Utf8.decode(text.data(), position, next);
      position = next;
    }
    return count;
  }
}
