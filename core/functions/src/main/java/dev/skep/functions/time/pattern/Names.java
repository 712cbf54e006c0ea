package dev.skep.functions.time.pattern;

import java.time.DayOfWeek;
import java.time.Month;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/// The English words for months, weekdays and halves of the day, in lower case.
final class Names {
  static final List<String> MONTHS = of(Month.values());
  static final List<String> HALVES = List.of("am", "pm");

  /// From Monday.
  static final List<String> WEEKDAYS = of(DayOfWeek.values());

  private Names() {}

  static List<String> shortened(List<String> names) {
    return names.stream().map(name -> name.substring(0, 3)).toList();
  }

  static String capitalised(String name) {
    return Character.toUpperCase(name.charAt(0)) + name.substring(1);
  }

  private static List<String> of(Enum<?>[] values) {
    return Arrays.stream(values).map(value -> value.name().toLowerCase(Locale.ROOT)).toList();
  }
}
