package dev.skep.functions.text;

import dev.skep.columns.vector.BytesBuilder;
import dev.skep.functions.time.Dates;
import dev.skep.functions.time.Times;

/// Writes dates, times and intervals as Hive prints them. Each method adds to the value that `out`
/// is building.
public final class TimeText {
  private static final int NANO_DIGITS = 9;

  private TimeText() {}

  public static void writeDate(long date, BytesBuilder out) {
    int fields = Dates.fields(date);
    int year = Dates.yearOf(fields);
    if (year < 0 || year > 9999) {
      out.write(year < 0 ? '-' : '+');
      year = Math.abs(year);
      if (year > 9999) {
        NumberText.writeInteger(year / 10_000, out);
        year %= 10_000;
      }
    }
    byte[] data = out.reserve(DateParser.USUAL_LENGTH);
    int start = out.position();
    NumberText.putPair(year / 100, data, start);
    putTriple(year % 100, Dates.monthOf(fields), Dates.dayOf(fields), '-', data, start + 2);
    out.moveTo(start + DateParser.USUAL_LENGTH);
  }

  /// Writes `yyyy-MM-dd HH:mm:ss`, and the fraction if there is one.
  public static void writeTimestamp(long micros, long extension, BytesBuilder out) {
    writeDate(Times.date(micros), out);
    writeClock(micros, out);
    int nanos = Times.nanoOfSecond(micros, extension);
    if (nanos != 0) {
      writeNanos(nanos, out);
      NumberText.dropTrailingZeros(out);
    }
  }

  /// Writes the time on a zone's clock, with at least one decimal, and the zone's name.
  public static void writeZoned(long localMicros, long extension, String zone, BytesBuilder out) {
    writeTimestamp(localMicros, extension, out);
    NumberText.writeAscii(Times.nanoOfSecond(localMicros, extension) == 0 ? ".0 " : " ", out);
    NumberText.writeAscii(zone, out);
  }

  public static void writeYearMonth(long months, BytesBuilder out) {
    if (months < 0) {
      out.write('-');
    }
    NumberText.writeInteger(Math.abs(months) / Dates.MONTHS_PER_YEAR, out);
    out.write('-');
    NumberText.writeInteger(Math.abs(months) % Dates.MONTHS_PER_YEAR, out);
  }

  public static void writeDayTime(long micros, long extension, BytesBuilder out) {
    long length = micros;
    long nanos = extension;
    if (micros < 0) {
      out.write('-');
      length = extension == 0 ? -micros : ~micros;
      nanos = extension == 0 ? 0 : Times.NANOS_PER_MICRO - extension;
    }
    NumberText.writeInteger(length / Times.MICROS_PER_DAY, out);
    writeClock(length, out);
    writeNanos(Times.nanoOfSecond(length, nanos), out);
  }

  private static void writeClock(long micros, BytesBuilder out) {
    int seconds = Times.secondOfDay(micros);
    int length = " HH:mm:ss".length();
    byte[] data = out.reserve(length);
    int start = out.position();
    data[start] = ' ';
    putTriple(seconds / 3600, seconds / 60 % 60, seconds % 60, ':', data, start + 1);
    out.moveTo(start + length);
  }

  private static void writeNanos(int nanos, BytesBuilder out) {
    out.write('.');
    NumberText.writePadded(nanos, NANO_DIGITS, out);
  }

  private static void putTriple(
      int first, int second, int third, char separator, byte[] data, int position) {
    NumberText.putPair(first, data, position);
    data[position + 2] = (byte) separator;
    NumberText.putPair(second, data, position + 3);
    data[position + 5] = (byte) separator;
    NumberText.putPair(third, data, position + 6);
  }
}
