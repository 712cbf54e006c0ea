package dev.skep.functions.time;

/// The proleptic Gregorian calendar on days since 1970-01-01, right for 400,000 years either way.
///
/// Years are counted from March inside, which puts the leap day last. The conversions are those of
/// Neri and Schneider, "Euclidean affine functions and their application to calendar algorithms".
public final class Dates {
  public static final int MONTHS_PER_YEAR = 12;
  public static final int DAYS_PER_WEEK = 7;

  /// Whole 400-year cycles that are added to keep every number positive.
  private static final int SHIFT_YEARS = 400 * 1000;

  private static final int DAYS_PER_CYCLE = 146_097;
  private static final int SHIFT_DAYS = 719_468 + DAYS_PER_CYCLE * (SHIFT_YEARS / 400);
  private static final int DAYS_FROM_MARCH_TO_JANUARY = 306;

  /// Two bits for each month of a common year, which spare most days a branch.
  private static final int DAYS_PAST_28 = 0x3BBEECC;

  private Dates() {}

  /// @param month 1 to 12
  /// @param day from 1; one past the month's end runs on into the next
  public static long of(int year, int month, int day) {
    int early = month <= 2 ? 1 : 0;
    int shifted = year + SHIFT_YEARS - early;
    int century = shifted / 100;
    int daysOfYears = (int) ((1461L * shifted) >> 2) - century + (century >> 2);
    int daysOfMonths = (979 * (month + MONTHS_PER_YEAR * early) - 2919) >> 5;
    return (long) daysOfYears + daysOfMonths + day - 1 - SHIFT_DAYS;
  }

  /// A date's year, month and day in one number, for [#yearOf], [#monthOf] and [#dayOf].
  public static int fields(long date) {
    int quarters = 4 * ((int) date + SHIFT_DAYS) + 3;
    int century = quarters / DAYS_PER_CYCLE;
    long product = 2_939_745L * ((quarters - century * DAYS_PER_CYCLE) | 3);
    int dayFromMarch = (int) ((product & 0xFFFFFFFFL) / (2_939_745L * 4));
    int early = (DAYS_FROM_MARCH_TO_JANUARY - 1 - dayFromMarch) >>> 31;
    int monthAndDay = 2141 * dayFromMarch + 197_913;
    int year = 100 * century + (int) (product >>> 32) + early - SHIFT_YEARS;
    int month = (monthAndDay >>> 16) - MONTHS_PER_YEAR * early;
    return (year << 9) | (month << 5) | ((monthAndDay & 0xFFFF) / 2141 + 1);
  }

  public static int yearOf(int fields) {
    return fields >> 9;
  }

  public static int monthOf(int fields) {
    return (fields >> 5) & 15;
  }

  public static int dayOf(int fields) {
    return fields & 31;
  }

  public static int year(long date) {
    return yearOf(fields(date));
  }

  public static int quarter(long date) {
    return (month(date) + 2) / 3;
  }

  public static int month(long date) {
    return monthOf(fields(date));
  }

  public static int dayOfMonth(long date) {
    return dayOf(fields(date));
  }

  public static int dayOfYear(long date) {
    return (int) (date - startOfYear(date)) + 1;
  }

  /// 1 for Monday to 7 for Sunday.
  public static int isoDayOfWeek(long date) {
    return Math.floorMod(date + 3, DAYS_PER_WEEK) + 1;
  }

  /// Weeks begin on Monday and belong to the year of their Thursday.
  public static int isoWeek(long date) {
    return (dayOfYear(startOfWeek(date) + 3) - 1) / DAYS_PER_WEEK + 1;
  }

  public static int isoYear(long date) {
    return year(startOfWeek(date) + 3);
  }

  public static boolean isValid(int year, int month, int day) {
    return month >= 1
        && month <= MONTHS_PER_YEAR
        && day >= 1
        && (day <= 28 + ((DAYS_PAST_28 >> (2 * month)) & 3) || day <= lengthOfMonth(year, month));
  }

  public static int lengthOfMonth(int year, int month) {
    if (month == 2) {
      return (year & (year % 100 == 0 ? 15 : 3)) == 0 ? 29 : 28;
    }
    return 30 | (month ^ (month >> 3));
  }

  /// The Monday on or before the date.
  public static long startOfWeek(long date) {
    return date - isoDayOfWeek(date) + 1;
  }

  public static long startOfMonth(long date) {
    return date - dayOfMonth(date) + 1;
  }

  public static long startOfQuarter(long date) {
    int fields = fields(date);
    return of(yearOf(fields), (monthOf(fields) - 1) / 3 * 3 + 1, 1);
  }

  public static long startOfYear(long date) {
    return of(year(date), 1, 1);
  }

  public static long endOfMonth(long date) {
    int fields = fields(date);
    return date - dayOf(fields) + lengthOfMonth(yearOf(fields), monthOf(fields));
  }

  /// Keeps the day of the month, or takes the last one of a month that is too short.
  public static long plusMonths(long date, long months) {
    int fields = fields(date);
    long total = (long) yearOf(fields) * MONTHS_PER_YEAR + monthOf(fields) - 1 + months;
    int year = (int) Math.floorDiv(total, MONTHS_PER_YEAR);
    int month = Math.floorMod(total, MONTHS_PER_YEAR) + 1;
    return of(year, month, Math.min(dayOf(fields), lengthOfMonth(year, month)));
  }
}
