package dev.skep.functions.math;

import dev.skep.functions.decimal.Decimals;
import java.math.BigDecimal;
import java.math.RoundingMode;

/// Rounds a double as the decimal that it prints as, which is what Hive does: 2.675 rounds up,
/// although the nearest double is a little less.
final class DoubleRounding {
  /// Below this, a number and a half has at most 15 digits, so it has a double of its own.
  private static final double DISTINCT_HALVES = 1e14;

  /// Past this many digits either way, every double is unchanged or zero.
  private static final int MOST_DIGITS = 400;

  private static final int MOST_EXACT_POWER = 22;

  private DoubleRounding() {}

  /// @param mode HALF_UP or HALF_EVEN
  static double round(double number, int digits, RoundingMode mode) {
    if (digits >= 0 && digits <= MOST_EXACT_POWER) {
      double unit = Decimals.doublePowerOfTen(digits);
      double magnitude = Math.abs(number);
      double below = Math.floor(magnitude * unit);
      if (below < DISTINCT_HALVES) {
        double half = (below + 0.5) / unit;
        boolean tieGoesUp = mode == RoundingMode.HALF_UP || ((long) below & 1) != 0;
        boolean up = tieGoesUp ? magnitude >= half : magnitude > half;
        // Adding zero turns -0.0 into 0.0.
        return Math.copySign((below + (up ? 1 : 0)) / unit, number) + 0.0;
      }
    }
    return Double.isFinite(number)
        ? exactly(BigDecimal.valueOf(number), digits, mode).doubleValue()
        : number;
  }

  static BigDecimal exactly(BigDecimal number, int digits, RoundingMode mode) {
    return digits >= number.scale()
        ? number
        : number.setScale(Math.max(digits, -MOST_DIGITS), mode);
  }
}
