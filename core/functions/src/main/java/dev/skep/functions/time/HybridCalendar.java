package dev.skep.functions.time;

/// Moves day numbers between the proleptic Gregorian calendar and the one that is Julian before 15
/// October 1582, keeping year, month and day.
public final class HybridCalendar {
  /// 15 October 1582, in days since 1970.
  public static final long FIRST_GREGORIAN_DAY = -141_427;

  /// 1 March of the year 0, in each calendar.
  private static final long JULIAN_ORIGIN = -719_470;

  private static final long GREGORIAN_ORIGIN = -719_468;
  private static final int DAYS_IN_FOUR_YEARS = 1461;
  private static final int DAYS_IN_FOUR_CENTURIES = 146_097;

  private HybridCalendar() {}

  /// A 29 February that only the Julian calendar has becomes 1 March.
  public static long toProleptic(long day) {
    if (day >= FIRST_GREGORIAN_DAY) {
      return day;
    }
    long year = Math.floorDiv(4 * (day - JULIAN_ORIGIN) + 3, DAYS_IN_FOUR_YEARS);
    return day - lead(Math.floorDiv(year, 100));
  }

  /// The ten days that the hybrid calendar lacks move ten days on, as in Hive.
  public static long toHybrid(long day) {
    if (day >= FIRST_GREGORIAN_DAY) {
      return day;
    }
    return day + lead(Math.floorDiv(4 * (day - GREGORIAN_ORIGIN) + 3, DAYS_IN_FOUR_CENTURIES));
  }

  /// How much later a date comes in the Julian calendar, in a century that begins on 1 March.
  private static long lead(long century) {
    return century - Math.floorDiv(century, 4) + JULIAN_ORIGIN - GREGORIAN_ORIGIN;
  }
}
