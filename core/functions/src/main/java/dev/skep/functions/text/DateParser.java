package dev.skep.functions.text;

import dev.skep.columns.vector.Bytes;
import dev.skep.functions.time.Dates;

/// Reads `year-month-day`, with or without leading zeros. Whatever follows the day is ignored, so a
/// timestamp reads as its date.
public final class DateParser extends LongParser {
  static final long INVALID = Long.MIN_VALUE;

  /// The length of `yyyy-MM-dd`.
  static final int USUAL_LENGTH = 10;

  private final Cursor cursor = new Cursor();

  @Override
  public boolean parse(byte[] data, int start, int end) {
    long date = end - start == USUAL_LENGTH ? readUsual(data, start) : INVALID;
    if (date == INVALID) {
      cursor.resetTrimmed(data, start, end);
      date = read(cursor);
    }
    return date != INVALID && accept(date);
  }

  /// Reads ten bytes as `yyyy-MM-dd`.
  static long readUsual(byte[] data, int start) {
    long head = Bytes.word(data, start);
    long tail = Bytes.word(data, start + 2);
    long packed =
        (head & 0xFFFFFFFFL) | ((head >>> 8) & 0xFFFF00000000L) | (tail & 0xFFFF000000000000L);
    int digits = (int) Ascii.digitsOf(packed, Long.BYTES);
    if (digits < 0 || (head & 0xFF0000FF00000000L) != 0x2D00002D00000000L) {
      return INVALID;
    }
    return of(digits / 10_000, digits / 100 % 100, digits % 100);
  }

  static long read(Cursor cursor) {
    boolean negative = cursor.skip('-');
    int year = cursor.number(1, 4);
    int month = cursor.skip('-') ? cursor.number(1, 2) : -1;
    int day = cursor.skip('-') ? cursor.number(1, 2) : -1;
    return year < 0 || Ascii.isDigit(cursor.peek())
        ? INVALID
        : of(negative ? -year : year, month, day);
  }

  private static long of(int year, int month, int day) {
    return Dates.isValid(year, month, day) ? Dates.of(year, month, day) : INVALID;
  }
}
