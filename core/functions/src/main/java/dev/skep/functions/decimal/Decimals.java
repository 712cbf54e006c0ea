package dev.skep.functions.decimal;

import dev.skep.columns.type.DecimalType;
import dev.skep.columns.value.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Optional;

/// Facts about unscaled decimals, in one word or in the two signed words of [DecimalType].
/// [DecimalRegister] has the arithmetic whose results need more than one word.
public final class Decimals {
  /// Integers below this are exact as doubles, and so are powers of ten up to the next constant.
  private static final long EXACT_IN_DOUBLE = 1L << 53;

  static final int MAX_EXACT_DOUBLE_POWER = 22;

  private static final long[] LOW_POWERS = new long[DecimalType.MAX_PRECISION + 1];
  private static final long[] HIGH_POWERS = new long[LOW_POWERS.length];
  private static final double[] DOUBLE_POWERS = new double[LOW_POWERS.length];

  static {
    for (int exponent = 0; exponent < LOW_POWERS.length; exponent++) {
      BigInteger power = BigInteger.TEN.pow(exponent);
      LOW_POWERS[exponent] = power.longValue();
      HIGH_POWERS[exponent] = power.shiftRight(Long.SIZE).longValue();
      DOUBLE_POWERS[exponent] = power.doubleValue();
    }
  }

  private Decimals() {}

  /// @param exponent 0 to 18; up to 38 the result is the power's lowest 64 bits
  public static long powerOfTen(int exponent) {
    return LOW_POWERS[exponent];
  }

  /// The largest magnitude that has at most `precision` digits and fits one word.
  public static long largest(int precision) {
    return precision > DecimalType.MAX_NARROW_PRECISION
        ? Long.MAX_VALUE
        : powerOfTen(precision) - 1;
  }

  /// Whether a number has at most `precision` digits.
  public static boolean fits(long value, int precision) {
    return precision > DecimalType.MAX_NARROW_PRECISION
        || (value < powerOfTen(precision) && value > -powerOfTen(precision));
  }

  public static boolean fits(long value, long extension, int precision) {
    if (extension == 0) {
      return fits(value, precision);
    }
    return extension > 0
        ? isBelowPower(highWord(value, extension), value, precision)
        : isBelowPower(highWord(-value, negatedExtension(value, extension)), -value, precision);
  }

  public static int signum(long value, long extension) {
    return Long.signum(extension != 0 ? extension : value);
  }

  /// What to add to the extensions when `sum` is the wrapped sum of two values: -1, 0 or 1.
  public static long carry(long left, long right, long sum) {
    return (((left ^ sum) & (right ^ sum)) >> 63) & ((left >> 63) | 1);
  }

  /// The extension that goes with `-value`.
  public static long negatedExtension(long value, long extension) {
    return (value == Long.MIN_VALUE ? 1 : 0) - extension;
  }

  /// The quotient, with halves rounded away from zero. `divisor` is positive.
  public static long divideHalfUp(long dividend, long divisor) {
    long quotient = dividend / divisor;
    long remainder = Math.abs(dividend - quotient * divisor);
    return quotient + (remainder >= divisor - remainder ? (dividend >> 63) | 1 : 0);
  }

  /// The nearest double.
  public static double toDouble(long value, long extension, int scale) {
    return extension == 0
            && value < EXACT_IN_DOUBLE
            && value > -EXACT_IN_DOUBLE
            && scale <= MAX_EXACT_DOUBLE_POWER
        ? value / DOUBLE_POWERS[scale]
        : Values.toDecimal(value, extension, scale).doubleValue();
  }

  /// The narrowest type that holds a number exactly, if there is one.
  public static Optional<DecimalType> typeOf(BigDecimal number) {
    BigDecimal stripped = number.stripTrailingZeros();
    long scale = Math.max(stripped.scale(), 0);
    long precision = Math.max((long) stripped.precision() - stripped.scale(), 0) + scale;
    return precision > DecimalType.MAX_PRECISION
        ? Optional.empty()
        : Optional.of(new DecimalType((int) precision, (int) scale));
  }

  /// The upper half of the number in 128-bit two's complement; `value` is the lower half.
  public static long highWord(long value, long extension) {
    return extension + (value >> 63);
  }

  /// The inverse of [#highWord].
  public static long extension(long lowWord, long highWord) {
    return highWord - (lowWord >> 63);
  }

  public static double doublePowerOfTen(int exponent) {
    return DOUBLE_POWERS[exponent];
  }

  /// Whether an unsigned 128-bit number is less than a power of ten.
  static boolean isBelowPower(long high, long low, int exponent) {
    return high != HIGH_POWERS[exponent]
        ? Long.compareUnsigned(high, HIGH_POWERS[exponent]) < 0
        : Long.compareUnsigned(low, LOW_POWERS[exponent]) < 0;
  }
}
