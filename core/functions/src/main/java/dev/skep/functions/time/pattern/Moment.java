package dev.skep.functions.time.pattern;

import dev.skep.functions.time.Dates;
import dev.skep.functions.time.Times;

/// A time on some clock, taken apart for printing. One is refilled for each row.
final class Moment {
  private long date;
  private int fields;
  private int secondOfDay;
  private int nano;

  Moment set(long micros, long extension) {
    date = Times.date(micros);
    fields = Dates.fields(date);
    long timeOfDay = micros - date * Times.MICROS_PER_DAY;
    secondOfDay = (int) (timeOfDay / Times.MICROS_PER_SECOND);
    nano =
        (int)
            ((timeOfDay - secondOfDay * Times.MICROS_PER_SECOND) * Times.NANOS_PER_MICRO
                + extension);
    return this;
  }

  int get(TimeField field) {
    return switch (field) {
      case YEAR -> Dates.yearOf(fields);
      case QUARTER -> (Dates.monthOf(fields) + 2) / 3;
      case MONTH -> Dates.monthOf(fields);
      case DAY -> Dates.dayOf(fields);
      case HOUR -> secondOfDay / 3600;
      case CLOCK_HOUR -> (secondOfDay / 3600 + 11) % 12 + 1;
      case HALF_OF_DAY -> secondOfDay / (12 * 3600) + 1;
      case MINUTE -> secondOfDay / 60 % 60;
      case SECOND -> secondOfDay % 60;
      case SECOND_OF_DAY -> secondOfDay;
      case NANO -> nano;
      case DAY_OF_YEAR -> Dates.dayOfYear(date);
      case WEEK_OF_YEAR -> Math.ceilDiv(Dates.dayOfYear(date), Dates.DAYS_PER_WEEK);
      case WEEK_OF_MONTH -> Math.ceilDiv(Dates.dayOf(fields), Dates.DAYS_PER_WEEK);
      case WEEKDAY -> Dates.isoDayOfWeek(date + 1);
      case ISO_YEAR -> Dates.isoYear(date);
      case ISO_WEEK -> Dates.isoWeek(date);
      case ISO_WEEKDAY -> Dates.isoDayOfWeek(date);
      case ZONE_HOUR, ZONE_MINUTE -> 0;
    };
  }
}
