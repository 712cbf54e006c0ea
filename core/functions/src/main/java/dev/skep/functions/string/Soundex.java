package dev.skep.functions.string;

import dev.skep.columns.vector.Bytes;
import dev.skep.columns.vector.BytesBuilder;

/// The American Soundex code of a name.
final class Soundex {
  /// For A to Z. A `0` parts equal digits and a `-` does not.
  private static final String DIGITS = "0123012-02245501262301-202";

  private static final int LENGTH = 4;

  private Soundex() {}

  /// As in Hive, a letter outside A to Z gives NULL, and text with no letters the empty string.
  static void write(Bytes text, BytesBuilder out) {
    int written = 0;
    char previous = '0';
    for (int position = text.start(); position < text.end() && written < LENGTH; ) {
      int next = Utf8.next(text.data(), position, text.end());
      int letter = Character.toUpperCase(Utf8.decode(text.data(), position, next));
      position = next;
      if (!Character.isLetter(letter)) {
        continue;
      }
      if (letter > 'Z') {
        out.appendNull();
        return;
      }
      char digit = DIGITS.charAt(letter - 'A');
      if (written == 0 || (digit > '0' && digit != previous)) {
        out.write(written++ == 0 ? letter : digit);
      }
      previous = digit == '-' ? previous : digit;
    }
    for (; written > 0 && written < LENGTH; written++) {
      out.write('0');
    }
    out.endValue();
  }
}
