package dev.skep.session.random;

import java.time.LocalDate;
import java.util.List;

/// The types of value in random queries. Fractions are multiples of a quarter, so that every sum is
/// exact in any order.
enum Kind {
  WHOLE,
  DECIMAL,
  DOUBLE,
  TEXT,
  DATE,
  BOOLEAN;

  private static final List<String> WORDS = List.of("", "a", "ab", "abc", "b", "Ba", "cé");

  boolean isNumber() {
    return this == WHOLE || this == DECIMAL || this == DOUBLE;
  }

  /// One of a few values, so that equal ones are common.
  String literal(Dice dice) {
    return switch (this) {
      case WHOLE -> "(" + dice.between(-1, 5) + ")";
      case DECIMAL -> "CAST(" + dice.between(-2, 8) / 4.0 + " AS DECIMAL(7,2))";
      case DOUBLE -> "CAST(" + dice.between(-2, 8) / 4.0 + " AS DOUBLE)";
      case TEXT -> "'" + dice.pick(WORDS) + "'";
      case DATE -> "DATE '" + LocalDate.of(1999, 12, 29).plusDays(dice.between(0, 5)) + "'";
      case BOOLEAN -> dice.pick("true", "false");
    };
  }

  String nothing() {
    String type =
        switch (this) {
          case WHOLE -> "INT";
          case DECIMAL -> "DECIMAL(7,2)";
          case TEXT -> "STRING";
          case DOUBLE, DATE, BOOLEAN -> name();
        };
    return "CAST(NULL AS " + type + ")";
  }

  /// Mostly whole numbers, which make the best keys.
  static Kind any(Dice dice) {
    return dice.chance(45) ? WHOLE : dice.pick(List.of(values()));
  }
}
