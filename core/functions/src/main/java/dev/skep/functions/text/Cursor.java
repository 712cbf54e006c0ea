package dev.skep.functions.text;

import dev.skep.columns.vector.Bytes;
import dev.skep.functions.decimal.Decimals;

/// A position in some text, for reading dates and times piece by piece.
public final class Cursor {
  private static final int NANO_DIGITS = 9;

  private byte[] data = {};
  private int position;
  private int end;

  /// Starts on some text, without the space around it.
  public void resetTrimmed(byte[] text, int start, int stop) {
    int first = Ascii.trimStart(text, start, stop);
    reset(text, first, Ascii.trimEnd(text, first, stop));
  }

  public void reset(byte[] text, int start, int stop) {
    data = text;
    position = start;
    end = stop;
  }

  public int position() {
    return position;
  }

  public void moveTo(int newPosition) {
    position = newPosition;
  }

  public boolean atEnd() {
    return position == end;
  }

  /// The next byte, or -1 at the end.
  public int peek() {
    return position < end ? data[position] & 0xFF : -1;
  }

  /// Moves past the next byte if it is `expected`.
  public boolean skip(int expected) {
    if (peek() == expected) {
      position++;
      return true;
    }
    return false;
  }

  /// Moves past `word`, which is in lower case, if it comes next in any case.
  public boolean skipIgnoringCase(String word) {
    int stop = position + word.length();
    if (stop <= end && Ascii.equalsIgnoreCase(data, position, stop, word)) {
      position = stop;
      return true;
    }
    return false;
  }

  /// Reads as many digits as there are, up to `most` (at most 9). Gives -1 for fewer than `least`.
  public int number(int least, int most) {
    int first = position;
    int stop = Math.min(end, first + most);
    int number = 0;
    int next = first;
    for (; next < stop && Ascii.isDigit(data[next]); next++) {
      number = number * 10 + data[next] - '0';
    }
    position = next;
    return next - first < least ? -1 : number;
  }

  /// Like [#number], for the digits after a decimal point, as nanoseconds.
  public int fraction(int least, int most) {
    int first = position;
    int digits = number(least, most);
    return digits < 0 ? -1 : digits * (int) Decimals.powerOfTen(NANO_DIGITS - (position - first));
  }

  public void skipDigits() {
    position = Ascii.skipDigits(data, position, end);
  }

  /// Points `view` at what is left.
  public Bytes rest(Bytes view) {
    return view.set(data, position, end - position);
  }
}
