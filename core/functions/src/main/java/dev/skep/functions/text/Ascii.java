package dev.skep.functions.text;

/// Tests on the ASCII characters of UTF-8 text.
public final class Ascii {
  private Ascii() {}

  public static boolean isDigit(int character) {
    return character >= '0' && character <= '9';
  }

  /// Where the digits that begin at `start` end.
  public static int skipDigits(byte[] data, int start, int end) {
    int position = start;
    while (position < end && isDigit(data[position])) {
      position++;
    }
    return position;
  }

  /// The first position that holds no space or control character, as for `String.trim`.
  public static int trimStart(byte[] data, int start, int end) {
    int position = start;
    while (position < end && (data[position] & 0xFF) <= ' ') {
      position++;
    }
    return position;
  }

  public static int trimEnd(byte[] data, int start, int end) {
    int position = end;
    while (position > start && (data[position - 1] & 0xFF) <= ' ') {
      position--;
    }
    return position;
  }

  /// @param word in lower case
  public static boolean equalsIgnoreCase(byte[] data, int start, int end, String word) {
    if (end - start != word.length()) {
      return false;
    }
    for (int i = 0; i < word.length(); i++) {
      int character = data[start + i];
      if ((character >= 'A' && character <= 'Z' ? character | 0x20 : character) != word.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  /// The number that 1 to 8 digits spell, or -1 if one of them is no digit.
  ///
  /// @param word holds them in its lowest bytes; the others do not matter
  static long digitsOf(long word, int count) {
    long digits = (word ^ 0x3030303030303030L) << (Long.SIZE - count * Byte.SIZE);
    if (((digits | (digits + 0x7676767676767676L)) & 0x8080808080808080L) != 0) {
      return -1;
    }
    long pairs = ((digits * 2561) >>> 8) & 0x00FF00FF00FF00FFL;
    long fours = ((pairs * 6_553_601) >>> 16) & 0x0000FFFF0000FFFFL;
    return (fours * 42_949_672_960_001L) >>> 32;
  }
}
