package dev.skep.functions.math;

import static dev.skep.columns.type.DecimalType.MAX_NARROW_PRECISION;
import static dev.skep.columns.type.DecimalType.MAX_PRECISION;
import static dev.skep.columns.type.Primitive.BIGINT;
import static dev.skep.columns.type.Primitive.DOUBLE;
import static dev.skep.columns.type.Primitive.FLOAT;
import static dev.skep.columns.type.Primitive.INT;

import dev.skep.columns.type.DataType;
import dev.skep.columns.type.DecimalType;
import dev.skep.columns.vector.ConstantVector;
import dev.skep.functions.BoundScalar;
import dev.skep.functions.CallSite;
import dev.skep.functions.decimal.DecimalRegister;
import dev.skep.functions.decimal.Decimals;
import dev.skep.functions.kernel.Bodies.WideToWide;
import dev.skep.functions.kernel.Kernel;
import dev.skep.functions.operator.ByWidth;
import dev.skep.functions.typing.Coercions;
import dev.skep.functions.typing.Parameters;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.DoubleToLongFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongBinaryOperator;
import java.util.function.LongUnaryOperator;

/// `round`, `bround`, `floor` and `ceil`.
public final class Rounding {
  public interface DoubleAndDigits {
    double apply(double number, int digits);
  }

  private Rounding() {}

  /// For `name(number[, digits])`.
  static BoundScalar bindNearest(CallSite call, RoundingMode mode) {
    DataType type = Parameters.of(call, 1, Parameters::number, Parameters::integral).getFirst();
    List<DataType> parameters = call.arity() == 1 ? List.of(type) : List.of(type, INT);
    if (type instanceof DecimalType from) {
      int digits = constantDigits(call);
      DecimalType to = resultType(from, digits);
      return BoundScalar.strict(parameters, to, () -> orNull(decimals(from, digits, to, mode), to));
    }
    if (call.arity() == 1) {
      return BoundScalar.strict(parameters, type, () -> toWhole(type, mode));
    }
    return BoundScalar.strict(parameters, type, () -> toDigits(type, mode));
  }

  /// @param mode FLOOR or CEILING
  static BoundScalar bindDirected(CallSite call, RoundingMode mode) {
    DataType type = Parameters.of(call, 1, Parameters::number).getFirst();
    if (type instanceof DecimalType from) {
      DecimalType to =
          new DecimalType(Math.min(from.precision() - from.scale() + 1, MAX_PRECISION), 0);
      return BoundScalar.strict(List.of(from), to, () -> decimals(from, 0, to, mode));
    }
    if (type.isIntegral()) {
      return BoundScalar.strict(List.of(BIGINT), BIGINT, () -> Kernel.FIRST_ARGUMENT);
    }
    DoubleToLongFunction body =
        mode == RoundingMode.FLOOR ? a -> (long) Math.floor(a) : a -> (long) Math.ceil(a);
    return BoundScalar.strict(
        List.of(DOUBLE), BIGINT, () -> Kernel.loop(DoubleToLongFunction.class, body));
  }

  static int constantDigits(CallSite call) {
    if (call.arity() == 2 && !call.arguments().get(1).isConstant()) {
      throw Parameters.mustBe(call, 1, "a constant when a decimal is rounded");
    }
    long digits = call.arity() == 1 ? 0 : call.constant(1, Long.class).orElse(0L);
    return Math.clamp(digits, -MAX_PRECISION - 1, MAX_PRECISION);
  }

  private static DecimalType resultType(DecimalType from, int digits) {
    int whole = from.precision() - from.scale() + (digits < from.scale() ? 1 : 0);
    int scale = Math.max(digits, 0);
    return new DecimalType(Math.min(whole + scale, MAX_PRECISION), scale);
  }

  /// A loop with the digits built in does not see that they are NULL.
  static Kernel orNull(Kernel rounding, DataType result) {
    return (arguments, size) ->
        arguments.length == 2 && size > 0 && arguments[1].isNull(0)
            ? ConstantVector.ofNull(result, size)
            : rounding.apply(arguments, size);
  }

  static Kernel decimals(DecimalType from, int digits, DecimalType to, RoundingMode mode) {
    int dropped = from.scale() - digits;
    if (dropped == 0 && digits >= 0) {
      return Kernel.FIRST_ARGUMENT;
    }
    DecimalRegister register = new DecimalRegister();
    Kernel wide =
        Kernel.loop(
            WideToWide.class,
            (a, out) ->
                register
                    .set(a)
                    .rescale(from.scale(), digits, mode)
                    .rescale(digits, to.scale())
                    .appendTo(out, to.precision()));
    return dropped > 0 && dropped <= MAX_NARROW_PRECISION && digits >= 0
        ? new ByWidth(
            Kernel.loop(LongUnaryOperator.class, divisionBy(Decimals.powerOfTen(dropped), mode)),
            wide)
        : wide;
  }

  private static LongUnaryOperator divisionBy(long unit, RoundingMode mode) {
    return switch (mode) {
      case FLOOR -> a -> Math.floorDiv(a, unit);
      case CEILING -> a -> Math.ceilDiv(a, unit);
      case DOWN -> a -> a / unit;
      case HALF_EVEN -> a -> divideHalfEven(a, unit);
      default -> a -> Decimals.divideHalfUp(a, unit);
    };
  }

  private static long divideHalfEven(long dividend, long evenDivisor) {
    long quotient = dividend / evenDivisor;
    long remainder = Math.abs(dividend - quotient * evenDivisor);
    return quotient + (remainder + (quotient & 1) > evenDivisor / 2 ? Long.signum(dividend) : 0);
  }

  private static Kernel toWhole(DataType type, RoundingMode mode) {
    if (type.isIntegral()) {
      return Kernel.FIRST_ARGUMENT;
    }
    return Kernel.loop(
        DoubleUnaryOperator.class,
        mode == RoundingMode.HALF_EVEN ? a -> Math.rint(a) + 0.0 : Rounding::wholeHalfUp);
  }

  /// Adding a whole half would carry the double just below 0.5 up to 1.
  private static double wholeHalfUp(double number) {
    return Math.copySign(Math.floor(Math.abs(number) + Math.nextDown(0.5)), number) + 0.0;
  }

  private static Kernel toDigits(DataType type, RoundingMode mode) {
    if (type.isIntegral()) {
      int spare = Long.SIZE - Coercions.bits(type);
      return Kernel.loop(
          LongBinaryOperator.class,
          (a, digits) -> integer(a, (int) digits, mode) << spare >> spare);
    }
    return Kernel.loop(
        DoubleAndDigits.class,
        type == FLOAT
            ? (a, digits) -> (float) DoubleRounding.round(a, digits, mode)
            : (a, digits) -> DoubleRounding.round(a, digits, mode));
  }

  private static long integer(long number, int digits, RoundingMode mode) {
    if (digits >= 0) {
      return number;
    }
    if (digits < -MAX_NARROW_PRECISION) {
      return DoubleRounding.exactly(BigDecimal.valueOf(number), digits, mode).longValue();
    }
    long unit = Decimals.powerOfTen(-digits);
    return unit
        * (mode == RoundingMode.HALF_UP
            ? Decimals.divideHalfUp(number, unit)
            : divideHalfEven(number, unit));
  }
}
