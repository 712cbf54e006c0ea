package dev.skep.functions.regexp;

import dev.skep.columns.error.StopSignal;
import dev.skep.columns.vector.Bytes;
import dev.skep.functions.string.Utf8;

/// UTF-8 text as the characters that `java.util.regex` reads. ASCII is read in place. Reading also
/// checks now and then that the statement still runs, since a match may backtrack for years.
final class Subject implements CharSequence {
  private static final int CHECK_MASK = 0xFFFF;

  private final Bytes text = new Bytes();
  private boolean isAscii;
  private int length;
  private int reads;
  private char[] characters = {};

  /// For each of the characters and for their end, the position in the text's array.
  private int[] positions = {};

  void set(Bytes value) {
    text.set(value.data(), value.start(), value.length());
    isAscii = Utf8.isAscii(value);
    length = isAscii ? value.length() : decode();
  }

  /// The position in the text's array of the character at `index`.
  int position(int index) {
    return isAscii ? text.start() + index : positions[index];
  }

  boolean isInsideCodePoint(int index) {
    return !isAscii && index > 0 && positions[index] == positions[index - 1];
  }

  @Override
  public int length() {
    return length;
  }

  @Override
  public char charAt(int index) {
    if ((++reads & CHECK_MASK) == 0) {
      StopSignal.check();
    }
    return isAscii ? (char) text.at(index) : characters[index];
  }

  @Override
  public CharSequence subSequence(int start, int end) {
    return toString().substring(start, end);
  }

  @Override
  public String toString() {
    return isAscii ? text.toString() : new String(characters, 0, length);
  }

  private int decode() {
    if (positions.length <= text.length()) {
      characters = new char[text.length() + 1];
      positions = new int[text.length() + 1];
    }
    int count = 0;
    for (int position = text.start(); position < text.end(); ) {
      int next =
          text.data()[position] >= 0 ? position + 1 : Utf8.next(text.data(), position, text.end());
      positions[count] = position;
      positions[count + 1] = position;
      count += Character.toChars(Utf8.decode(text.data(), position, next), characters, count);
      position = next;
    }
    positions[count] = text.end();
    return count;
  }
}
