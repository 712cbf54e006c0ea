package dev.skep.functions.time.pattern;

import static dev.skep.functions.time.pattern.TimeField.CLOCK_HOUR;
import static dev.skep.functions.time.pattern.TimeField.DAY;
import static dev.skep.functions.time.pattern.TimeField.DAY_OF_YEAR;
import static dev.skep.functions.time.pattern.TimeField.HALF_OF_DAY;
import static dev.skep.functions.time.pattern.TimeField.HOUR;
import static dev.skep.functions.time.pattern.TimeField.ISO_WEEK;
import static dev.skep.functions.time.pattern.TimeField.ISO_WEEKDAY;
import static dev.skep.functions.time.pattern.TimeField.ISO_YEAR;
import static dev.skep.functions.time.pattern.TimeField.MINUTE;
import static dev.skep.functions.time.pattern.TimeField.MONTH;
import static dev.skep.functions.time.pattern.TimeField.SECOND;
import static dev.skep.functions.time.pattern.TimeField.SECOND_OF_DAY;
import static dev.skep.functions.time.pattern.TimeField.YEAR;
import static dev.skep.functions.time.pattern.TimeField.ZONE_HOUR;
import static dev.skep.functions.time.pattern.TimeField.ZONE_MINUTE;

import dev.skep.functions.time.Dates;
import dev.skep.functions.time.Times;
import java.util.Collection;

/// The fields that a pattern has read from one text. Those that the pattern lacks stay zero.
final class Readings {
  static final long INVALID = Long.MIN_VALUE;

  private final int[] values = new int[TimeField.values().length];
  private final boolean isIso;
  private final boolean hasDayOfYear;
  private final boolean hasClockHour;

  Readings(Collection<TimeField> fields) {
    isIso = fields.contains(ISO_YEAR);
    hasDayOfYear = fields.contains(DAY_OF_YEAR);
    hasClockHour = fields.contains(CLOCK_HOUR);
  }

  /// Gives whether `value` is one: readers give a negative number for text that is none.
  boolean set(TimeField field, int value) {
    values[field.ordinal()] = value;
    return value >= 0;
  }

  int get(TimeField field) {
    return values[field.ordinal()];
  }

  /// The time without its fraction of a second, or [#INVALID].
  long micros() {
    long date = date();
    int hour = get(HOUR);
    if (hasClockHour) {
      int clock = get(CLOCK_HOUR);
      hour = clock < 1 || clock > 12 ? -1 : clock % 12 + (get(HALF_OF_DAY) == 2 ? 12 : 0);
    }
    boolean isValid =
        date != INVALID
            && Times.isValid(hour, get(MINUTE), get(SECOND))
            && get(SECOND_OF_DAY) < 24 * 3600
            && get(ZONE_HOUR) <= 15
            && get(ZONE_MINUTE) < 60;
    return isValid ? Times.of(date, hour, get(MINUTE), get(SECOND) + get(SECOND_OF_DAY)) : INVALID;
  }

  private long date() {
    if (isIso) {
      int weekday = get(ISO_WEEKDAY);
      long monday =
          Dates.startOfWeek(Dates.of(get(ISO_YEAR), 1, 4))
              + (get(ISO_WEEK) - 1L) * Dates.DAYS_PER_WEEK;
      boolean isValid =
          weekday >= 1 && weekday <= Dates.DAYS_PER_WEEK && Dates.isoYear(monday) == get(ISO_YEAR);
      return isValid ? monday + weekday - 1 : INVALID;
    }
    int year = get(YEAR);
    if (hasDayOfYear) {
      long date = Dates.of(year, 1, 1) + get(DAY_OF_YEAR) - 1;
      return Dates.year(date) == year ? date : INVALID;
    }
    return Dates.isValid(year, get(MONTH), get(DAY))
        ? Dates.of(year, get(MONTH), get(DAY))
        : INVALID;
  }
}
