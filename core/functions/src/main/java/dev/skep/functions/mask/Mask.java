package dev.skep.functions.mask;

import dev.skep.columns.vector.Bytes;
import dev.skep.columns.vector.BytesBuilder;
import dev.skep.functions.CallSite;
import dev.skep.functions.string.Utf8;
import dev.skep.functions.time.Dates;
import dev.skep.functions.typing.Parameters;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/// One call's choice of what to hide and what to put in its place.
///
/// @param month counted from 0, as in Hive
record Mask(
    Coverage coverage,
    int count,
    int upper,
    int lower,
    int digit,
    int other,
    int number,
    int day,
    int month,
    int year) {
  /// In place of a replacement: leave as it is.
  private static final int KEEP = -1;

  private static final int DEFAULT_COUNT = 4;
  private static final int LAST_YEAR = 9999;

  /// As in Hive, an option that is NULL or out of range has its default.
  static Mask of(CallSite call, Coverage coverage) {
    int first = coverage == Coverage.ALL ? 1 : 2;
    call.requireArity(1, first + 8);
    return new Mask(
        coverage,
        first == 1 ? 0 : Math.clamp(number(call, 1).orElse(DEFAULT_COUNT), 0, Integer.MAX_VALUE),
        character(call, first, 'X'),
        character(call, first + 1, 'x'),
        character(call, first + 2, 'n'),
        character(call, first + 3, KEEP),
        within(number(call, first + 4), 0, 9, 1),
        within(number(call, first + 5).stream().filter(day -> day != 0).findAny(), KEEP, 31, 1),
        within(number(call, first + 6), KEEP, 11, 0),
        within(number(call, first + 7), KEEP, LAST_YEAR, 0));
  }

  void text(Bytes text, BytesBuilder out) {
    int length = Utf8.length(text);
    for (int position = text.start(), index = 0; position < text.end(); index++) {
      int next = Utf8.next(text.data(), position, text.end());
      int codePoint = Utf8.decode(text.data(), position, next);
      Utf8.write(coverage.covers(index, length, count) ? hidden(codePoint) : codePoint, out);
      position = next;
    }
    out.endValue();
  }

  /// @param bits the width of the type, in which the result wraps
  long integer(long value, int bits) {
    int length = 1;
    for (long rest = value / 10; rest != 0; rest /= 10) {
      length++;
    }
    long masked = 0;
    long rest = value;
    long unit = value < 0 ? -1 : 1;
    for (int index = length - 1; index >= 0; index--) {
      masked += unit * (coverage.covers(index, length, count) ? number : Math.abs(rest % 10));
      rest /= 10;
      unit *= 10;
    }
    return masked << (Long.SIZE - bits) >> (Long.SIZE - bits);
  }

  /// A day that the masked month lacks becomes that month's last.
  long date(long date) {
    int maskedYear = year == KEEP ? Dates.year(date) : year;
    int maskedMonth = month == KEEP ? Dates.month(date) : month + 1;
    int maskedDay = day == KEEP ? Dates.dayOfMonth(date) : day;
    return Dates.of(
        maskedYear, maskedMonth, Math.min(maskedDay, Dates.lengthOfMonth(maskedYear, maskedMonth)));
  }

  private int hidden(int codePoint) {
    int replacement =
        switch (Character.getType(codePoint)) {
          case Character.UPPERCASE_LETTER -> upper;
          case Character.LOWERCASE_LETTER -> lower;
          case Character.DECIMAL_DIGIT_NUMBER -> digit;
          default -> other;
        };
    return replacement == KEEP ? codePoint : replacement;
  }

  private static int character(CallSite call, int index, int fallback) {
    return switch (option(call, index)) {
      case String text when !text.isEmpty() -> text.codePointAt(0);
      case Long code when code >= KEEP && code <= Character.MAX_CODE_POINT -> code.intValue();
      case null, default -> fallback;
    };
  }

  private static OptionalLong number(CallSite call, int index) {
    return switch (option(call, index)) {
      case Long number -> OptionalLong.of(number);
      case String text when text.matches("-?[0-9]{1,18}") -> OptionalLong.of(Long.parseLong(text));
      case null -> OptionalLong.empty();
      default -> throw Parameters.mustBe(call, index, "an integer");
    };
  }

  private static int within(OptionalLong given, int least, int most, int fallback) {
    long value = given.orElse(fallback);
    return value < least || value > most ? fallback : (int) value;
  }

  private static @Nullable Object option(CallSite call, int index) {
    if (index >= call.arity()) {
      return null;
    }
    if (!call.arguments().get(index).isConstant()) {
      throw Parameters.mustBe(call, index, "a constant");
    }
    return call.arguments().get(index).value();
  }
}
