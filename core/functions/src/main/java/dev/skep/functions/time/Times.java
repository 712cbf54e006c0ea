package dev.skep.functions.time;

/// The clock, on microseconds since 1970-01-01 00:00.
public final class Times {
  public static final int NANOS_PER_MICRO = 1000;
  public static final int NANOS_PER_SECOND = 1_000_000_000;
  public static final long MICROS_PER_MILLI = 1000;
  public static final long MICROS_PER_SECOND = 1_000_000;
  public static final long MICROS_PER_MINUTE = 60 * MICROS_PER_SECOND;
  public static final long MICROS_PER_HOUR = 60 * MICROS_PER_MINUTE;
  public static final long MICROS_PER_DAY = 24 * MICROS_PER_HOUR;

  /// The furthest from 1970 that a timestamp may lie, about 285,000 years.
  public static final long MAX_SECONDS = 9_000_000_000_000L;

  /// More than any timestamp, in units of 64 microseconds.
  private static final long WHOLE_DAYS = (MICROS_PER_DAY >> 6) << 27;

  private Times() {}

  public static long of(long date, int hour, int minute, int second) {
    return date * MICROS_PER_DAY + (hour * 3600L + minute * 60L + second) * MICROS_PER_SECOND;
  }

  public static boolean isValid(int hour, int minute, int second) {
    return (hour | minute | second) >= 0 && hour < 24 && minute < 60 && second < 60;
  }

  public static boolean isInRange(long epochSecond) {
    return epochSecond >= -MAX_SECONDS && epochSecond <= MAX_SECONDS;
  }

  public static long date(long micros) {
    return Math.floorDiv(micros, MICROS_PER_DAY);
  }

  public static long timeOfDay(long micros) {
    return Math.floorMod(micros, MICROS_PER_DAY);
  }

  public static long epochSecond(long micros) {
    return Math.floorDiv(micros, MICROS_PER_SECOND);
  }

  public static int hour(long micros) {
    return secondOfDay(micros) / 3600;
  }

  public static int minute(long micros) {
    return secondOfDay(micros) / 60 % 60;
  }

  public static int second(long micros) {
    return secondOfDay(micros) % 60;
  }

  /// Adding whole days to make the time positive spares the corrections of a floored division.
  public static int secondOfDay(long micros) {
    long seconds = ((micros >> 6) + WHOLE_DAYS) / (MICROS_PER_SECOND >> 6);
    return (int) (seconds % (24 * 3600));
  }

  public static int nanoOfSecond(long micros, long extension) {
    return (int) (Math.floorMod(micros, MICROS_PER_SECOND) * NANOS_PER_MICRO + extension);
  }

  public static long plusMonths(long micros, long months) {
    return Dates.plusMonths(date(micros), months) * MICROS_PER_DAY + timeOfDay(micros);
  }
}
