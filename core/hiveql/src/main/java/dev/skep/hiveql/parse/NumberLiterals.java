package dev.skep.hiveql.parse;

import dev.skep.columns.type.DecimalType;
import dev.skep.columns.type.Primitive;
import dev.skep.hiveql.tree.Term;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/// Types numbers as Hive does: the narrowest of INT, BIGINT, DECIMAL and DOUBLE that holds the
/// value, unless a suffix or an exponent decides.
final class NumberLiterals {
  /// Longer than the exact spelling of any double.
  private static final int MAX_LENGTH = 1_100;

  private static final int ALWAYS_FITS_LONG = 18;

  private NumberLiterals() {}

  static Term.Literal literal(Token token) {
    String text = Lexeme.word(token);
    if (text.length() > MAX_LENGTH) {
      throw Lexeme.error(token, "a number may have at most " + MAX_LENGTH + " characters");
    }
    String number = text.substring(0, text.length() - 1);
    return switch (text.charAt(text.length() - 1)) {
      case 'Y' -> integral(token, number, Primitive.TINYINT, Byte.SIZE);
      case 'S' -> integral(token, number, Primitive.SMALLINT, Short.SIZE);
      case 'L' -> integral(token, number, Primitive.BIGINT, Long.SIZE);
      case 'D' -> number.endsWith("B") ? suffixedDecimal(token, text) : approximate(number);
      default -> unsuffixed(text);
    };
  }

  /// A count that the syntax asks for, such as a LIMIT.
  static long count(Token token, long maximum) {
    if (literal(token).value() instanceof Long value && value <= maximum) {
      return value;
    }
    throw Lexeme.error(token, "expected a whole number of at most " + maximum);
  }

  static int count(Token token) {
    return (int) count(token, Integer.MAX_VALUE);
  }

  private static Term.Literal unsuffixed(String text) {
    if (text.contains("E")) {
      return approximate(text);
    }
    if (!text.contains(".")
        && (text.length() <= ALWAYS_FITS_LONG || new BigInteger(text).bitLength() < Long.SIZE)) {
      long value = Long.parseLong(text);
      return new Term.Literal(value <= Integer.MAX_VALUE ? Primitive.INT : Primitive.BIGINT, value);
    }
    Term.Literal exact = decimal(new BigDecimal(text));
    return exact == null ? approximate(text) : exact;
  }

  private static Term.Literal approximate(String text) {
    return new Term.Literal(Primitive.DOUBLE, Double.parseDouble(text));
  }

  private static Term.Literal integral(Token token, String digits, Primitive type, int bits) {
    BigInteger value = new BigInteger(digits);
    if (value.bitLength() >= bits) {
      throw Lexeme.error(token, "this number is too large for a " + type);
    }
    return new Term.Literal(type, value.longValue());
  }

  private static Term.Literal suffixedDecimal(Token token, String text) {
    Term.Literal exact;
    try {
      exact = decimal(new BigDecimal(text.substring(0, text.length() - 2)));
    } catch (NumberFormatException _) {
      throw Lexeme.error(token, "this exponent is too large");
    }
    // Hive reads a decimal with too many digits as NULL.
    return exact == null ? new Term.Literal(new DecimalType(1, 0), null) : exact;
  }

  /// Rounds to 38 digits and drops trailing zeros; null if the whole part alone has more.
  private static Term.@Nullable Literal decimal(BigDecimal written) {
    long wholeDigits = written.signum() == 0 ? 0 : (long) written.precision() - written.scale();
    if (wholeDigits > DecimalType.MAX_PRECISION) {
      return null;
    }
    int room = DecimalType.MAX_PRECISION - (int) Math.max(wholeDigits, 0);
    BigDecimal value =
        wholeDigits < -DecimalType.MAX_PRECISION || written.signum() == 0
            ? BigDecimal.ZERO
            : written.setScale(room, RoundingMode.HALF_UP).stripTrailingZeros();
    value = value.setScale(Math.max(value.scale(), 0));
    int precision = Math.max(value.precision(), value.scale());
    return precision > DecimalType.MAX_PRECISION
        ? null
        : new Term.Literal(new DecimalType(precision, value.scale()), value);
  }
}
