package dev.skep.functions.math;

import dev.skep.columns.type.Primitive;
import dev.skep.functions.BoundScalar;
import dev.skep.functions.CallSite;
import dev.skep.functions.FunctionDefinition;
import dev.skep.functions.FunctionDefinition.Scalar;
import dev.skep.functions.FunctionFamily;
import dev.skep.functions.Help;
import dev.skep.functions.kernel.Bodies;
import dev.skep.functions.kernel.Kernel;
import dev.skep.functions.operator.Operation;
import dev.skep.functions.typing.Parameters;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;

/// Rounding, signs, extremes and other everyday functions of numbers.
public final class NumberFunctions implements FunctionFamily {
  /// The last number whose factorial fits a BIGINT.
  private static final int LARGEST_FACTORIAL = 20;

  @Override
  public String title() {
    return "Numbers";
  }

  @Override
  public List<FunctionDefinition> functions() {
    return List.of(
        new Scalar(
            Help.of(
                "round",
                "round(x[, digits])",
                "x rounded to a number of digits after the point, or before it if the number is negative. Halves go away from zero."),
            call -> Rounding.bindNearest(call, RoundingMode.HALF_UP)),
        new Scalar(
            Help.of(
                "bround",
                "bround(x[, digits])",
                "Like round, but halves go to the even neighbour."),
            call -> Rounding.bindNearest(call, RoundingMode.HALF_EVEN)),
        new Scalar(
            Help.of(
                "floor",
                "floor(x)",
                "The greatest whole number that is at most x: a decimal for a decimal, and otherwise a BIGINT."),
            call -> Rounding.bindDirected(call, RoundingMode.FLOOR)),
        new Scalar(
            Help.of(
                "ceil ceiling",
                "ceil(x)",
                "The least whole number that is at least x: a decimal for a decimal, and otherwise a BIGINT."),
            call -> Rounding.bindDirected(call, RoundingMode.CEILING)),
        new Scalar(
            Help.of(
                "abs", "abs(x)", "x without its sign. The least INT and BIGINT stay as they are."),
            Signs::bindAbsolute),
        new Scalar(
            Help.of(
                "sign",
                "sign(x)",
                "-1, 0 or 1 as x is negative, zero or positive: an INT for a decimal, and otherwise a DOUBLE."),
            Signs::bindSign),
        new Scalar(
            Help.of(
                "pmod", "pmod(a, b)", "The remainder with the sign of b, or NULL if b is zero."),
            Operation.MODULO::bind),
        new Scalar(
            Help.of(
                "factorial",
                "factorial(n)",
                "The product of the integers from 1 to n, or NULL unless n is from 0 to 20."),
            NumberFunctions::bindFactorial),
        new Scalar(
            Help.of(
                "greatest",
                "greatest(a, b, ...)",
                "The greatest argument, or NULL if any is NULL."),
            call -> Extremes.bind(call, true)),
        new Scalar(
            Help.of("least", "least(a, b, ...)", "The least argument, or NULL if any is NULL."),
            call -> Extremes.bind(call, false)),
        new Scalar(
            Help.of(
                "width_bucket",
                "width_bucket(x, start, end, buckets)",
                "Which of a number of equal parts of a range holds x, counted from 1. It is 0 before the start, and one more than the number from the end on."),
            WidthBucket::bind),
        new Scalar(
            Help.of(
                "rand",
                "rand([seed])",
                "A random number from 0 up to 1, different for each row. With a seed, each thread draws the same sequence."),
            false,
            RandomNumbers::bind));
  }

  private static BoundScalar bindFactorial(CallSite call) {
    Parameters.of(call, 1, Parameters::integral);
    long[] factorials =
        LongStream.rangeClosed(0, LARGEST_FACTORIAL).map(n -> Math.max(n, 1)).toArray();
    Arrays.parallelPrefix(factorials, Math::multiplyExact);
    Bodies.LongToOptionalLong body =
        (n, out) -> {
          if (n >= 0 && n <= LARGEST_FACTORIAL) {
            out.append(factorials[(int) n]);
          } else {
            out.appendNull();
          }
        };
    return BoundScalar.strict(
        List.of(Primitive.BIGINT),
        Primitive.BIGINT,
        () -> Kernel.loop(Bodies.LongToOptionalLong.class, body));
  }
}
