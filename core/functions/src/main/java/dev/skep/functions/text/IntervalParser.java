package dev.skep.functions.text;

import dev.skep.columns.type.DataType;
import dev.skep.columns.type.Primitive;
import dev.skep.functions.time.Dates;
import dev.skep.functions.time.Times;

/// Reads `[-]years-months` or `[-]days hours:minutes:seconds[.fraction]`.
public final class IntervalParser extends LongParser {
  private static final int MAX_DIGITS = 9;
  private static final long MAX_DAYS = Times.MAX_SECONDS / (24 * 3600);

  private final boolean yearMonth;
  private final Cursor cursor = new Cursor();

  /// @param type one of the two interval types
  public IntervalParser(DataType type) {
    yearMonth = type == Primitive.INTERVAL_YEAR_MONTH;
  }

  @Override
  public boolean parse(byte[] data, int start, int end) {
    cursor.resetTrimmed(data, start, end);
    int sign = !cursor.skip('+') && cursor.skip('-') ? -1 : 1;
    int leading = cursor.number(1, MAX_DIGITS);
    return leading >= 0 && (yearMonth ? parseMonths(sign, leading) : parseTime(sign, leading));
  }

  private boolean parseMonths(int sign, int years) {
    int months = fieldAfter('-');
    long total = (long) years * Dates.MONTHS_PER_YEAR + months;
    return months >= 0
        && months < Dates.MONTHS_PER_YEAR
        && total <= Integer.MAX_VALUE
        && cursor.atEnd()
        && accept(sign * total);
  }

  private boolean parseTime(int sign, int days) {
    int hour = fieldAfter(' ');
    int minute = fieldAfter(':');
    int second = fieldAfter(':');
    int nanos = cursor.skip('.') ? cursor.fraction(1, MAX_DIGITS) : 0;
    return days <= MAX_DAYS
        && Times.isValid(hour, minute, second)
        && nanos >= 0
        && cursor.atEnd()
        && acceptTime(sign * Times.of(days, hour, minute, second), sign * nanos);
  }

  private int fieldAfter(char separator) {
    return cursor.skip(separator) ? cursor.number(1, MAX_DIGITS) : -1;
  }
}
