package dev.skep.functions.math;

import static dev.skep.columns.type.DecimalType.MAX_NARROW_PRECISION;
import static dev.skep.columns.type.DecimalType.MAX_PRECISION;
import static dev.skep.columns.type.Primitive.FLOAT;
import static dev.skep.columns.type.Primitive.INT;

import dev.skep.columns.type.DataType;
import dev.skep.columns.type.DecimalType;
import dev.skep.columns.vector.LongVector;
import dev.skep.functions.BoundScalar;
import dev.skep.functions.CallSite;
import dev.skep.functions.decimal.Decimals;
import dev.skep.functions.kernel.Kernel;
import dev.skep.functions.typing.Parameters;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.LongBinaryOperator;

/// `trunc` of a number. As in Hive, a double is cut as the binary number it is, so 1.15 gives 1.14.
public final class Truncation {
  private static final double EXACT_INTEGERS = 0x1p53;

  private Truncation() {}

  public static BoundScalar bind(CallSite call) {
    DataType type = Parameters.of(call, 1, Parameters::number, Parameters::integral).getFirst();
    List<DataType> parameters = List.of(type, INT).subList(0, call.arity());
    if (type instanceof DecimalType from) {
      int digits = Rounding.constantDigits(call);
      int scale = Math.max(digits, 0);
      DecimalType to =
          new DecimalType(
              Math.clamp((long) from.precision() - from.scale() + scale, 1, MAX_PRECISION), scale);
      return BoundScalar.strict(
          parameters,
          to,
          () -> Rounding.orNull(Rounding.decimals(from, digits, to, RoundingMode.DOWN), to));
    }
    return BoundScalar.strict(
        parameters, type, () -> Kernel.withDefault(1, LongVector.of(0), kernel(type)));
  }

  private static Kernel kernel(DataType type) {
    if (type.isIntegral()) {
      return Kernel.loop(LongBinaryOperator.class, Truncation::ofInteger);
    }
    return Kernel.loop(
        Rounding.DoubleAndDigits.class,
        type == FLOAT
            ? (number, digits) -> (float) ofDouble(number, digits)
            : Truncation::ofDouble);
  }

  private static long ofInteger(long number, long digits) {
    if (digits < -MAX_NARROW_PRECISION) {
      return 0;
    }
    return digits >= 0 ? number : number - number % Decimals.powerOfTen((int) -digits);
  }

  private static double ofDouble(double number, int digits) {
    if (digits >= 0 && digits <= MAX_NARROW_PRECISION) {
      double unit = Decimals.doublePowerOfTen(digits);
      double magnitude = Math.abs(number);
      double whole = Math.floor(magnitude * unit);
      if (whole < EXACT_INTEGERS) {
        // The product may have been rounded up to a whole number.
        boolean isTooHigh = Math.fma(magnitude, unit, -whole) < 0;
        return Math.copySign((whole - (isTooHigh ? 1 : 0)) / unit, number) + 0.0;
      }
    }
    return Double.isFinite(number)
        ? DoubleRounding.exactly(new BigDecimal(number), digits, RoundingMode.DOWN).doubleValue()
        : number;
  }
}
