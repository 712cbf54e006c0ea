package dev.skep.functions.regexp;

import dev.skep.columns.vector.Bytes;
import dev.skep.columns.vector.BytesBuilder;

/// Replaces the characters of one class, or their runs, by one byte or none, in ASCII text. This is
/// how text is usually cleaned, and the matches lie so close that the loop must have no branch.
final class ClassReplacer {
  private final byte[] written = new byte[Tokens.ASCII_CHARACTERS];

  /// For each character, one if it is of the class.
  private final byte[] taken = new byte[Tokens.ASCII_CHARACTERS];

  /// One if a match is dropped, and one if a character that extends a match is.
  private final int dropsFirst;

  private final int dropsLater;

  /// @param replacement at most one byte long
  ClassReplacer(boolean[] takes, boolean takesRuns, Bytes replacement) {
    boolean isEmpty = replacement.length() == 0;
    for (int character = 0; character < takes.length; character++) {
      taken[character] = (byte) (takes[character] ? 1 : 0);
      written[character] = takes[character] && !isEmpty ? replacement.at(0) : (byte) character;
    }
    dropsFirst = isEmpty ? 1 : 0;
    dropsLater = takesRuns ? 1 : 0;
  }

  void append(Bytes text, BytesBuilder out) {
    byte[] source = text.data();
    byte[] target = out.reserve(text.length());
    int next = out.position();
    int previous = 0;
    for (int position = text.start(); position < text.end(); position++) {
      int isTaken = taken[source[position]];
      target[next] = written[source[position]];
      next += 1 - (isTaken & (dropsFirst | (previous & dropsLater)));
      previous = isTaken;
    }
    out.moveTo(next);
    out.endValue();
  }
}
