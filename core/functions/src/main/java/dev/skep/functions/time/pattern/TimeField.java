package dev.skep.functions.time.pattern;

/// A part of a date or a time that a pattern can name.
enum TimeField {
  YEAR,
  QUARTER,
  MONTH,
  DAY,
  DAY_OF_YEAR,
  /// Weeks of seven days from 1 January.
  WEEK_OF_YEAR,
  /// Weeks of seven days from the first of the month.
  WEEK_OF_MONTH,
  /// From 1 for Sunday.
  WEEKDAY,
  ISO_YEAR,
  ISO_WEEK,
  /// From 1 for Monday.
  ISO_WEEKDAY,
  HOUR,
  /// 1 to 12.
  CLOCK_HOUR,
  /// 1 before noon, else 2.
  HALF_OF_DAY,
  MINUTE,
  SECOND,
  SECOND_OF_DAY,
  NANO,
  ZONE_HOUR,
  ZONE_MINUTE
}
