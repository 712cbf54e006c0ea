package dev.skep.functions.text;

/// Finds the parts of a number in plain or scientific notation, such as `-12.50e3`.
final class Numeral {
  /// Beyond any exponent that leaves a value in range, however many digits stand before it.
  private static final long HUGE_EXPONENT = 1L << 40;

  private boolean negative;
  private int firstDigit;
  private int wholeDigits;
  private int digits;
  private long exponent;

  /// Gives where the number ends, or -1 if none begins at `start`.
  int scan(byte[] data, int start, int end) {
    negative = start < end && data[start] == '-';
    firstDigit = skipSign(data, start, end);
    int position = Ascii.skipDigits(data, firstDigit, end);
    wholeDigits = position - firstDigit;
    digits = wholeDigits;
    if (position < end && data[position] == '.') {
      position = Ascii.skipDigits(data, position + 1, end);
      digits = position - firstDigit - 1;
    }
    exponent = 0;
    if (digits == 0) {
      return -1;
    }
    return position < end && (data[position] | 0x20) == 'e'
        ? scanExponent(data, position + 1, end)
        : position;
  }

  boolean isNegative() {
    return negative;
  }

  /// How many digits there are, on both sides of the point.
  int digits() {
    return digits;
  }

  int digit(byte[] data, int index) {
    return data[firstDigit + index + (index < wholeDigits ? 0 : 1)] - '0';
  }

  /// How many digits stand before the point once the exponent has moved it. May be negative.
  long pointPosition() {
    return wholeDigits + exponent;
  }

  static int skipSign(byte[] data, int start, int end) {
    return start < end && (data[start] == '-' || data[start] == '+') ? start + 1 : start;
  }

  private int scanExponent(byte[] data, int start, int end) {
    int first = skipSign(data, start, end);
    int position = first;
    for (; position < end && Ascii.isDigit(data[position]); position++) {
      exponent = Math.min(HUGE_EXPONENT, exponent * 10 + data[position] - '0');
    }
    if (position == first) {
      return -1;
    }
    exponent = data[start] == '-' ? -exponent : exponent;
    return position;
  }
}
