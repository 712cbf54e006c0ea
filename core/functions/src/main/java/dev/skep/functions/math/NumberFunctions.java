package dev.skep.functions.math;

import dev.skep.functions.FunctionDefinition;
import dev.skep.functions.FunctionDefinition.Scalar;
import dev.skep.functions.FunctionFamily;
import dev.skep.functions.Help;
import dev.skep.functions.operator.Operation;
import java.math.RoundingMode;
import java.util.List;

/// Rounding, signs and other functions that keep a number's kind.
public final class NumberFunctions implements FunctionFamily {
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
            Operation.MODULO::bind));
  }
}
