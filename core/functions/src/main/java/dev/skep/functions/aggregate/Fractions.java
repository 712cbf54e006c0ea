package dev.skep.functions.aggregate;

import static dev.skep.columns.type.Primitive.DOUBLE;

import dev.skep.columns.type.ArrayType;
import dev.skep.columns.type.DataType;
import dev.skep.columns.vector.ArrayBuilder;
import dev.skep.columns.vector.DoubleBuilder;
import dev.skep.columns.vector.VectorBuilder;
import dev.skep.functions.CallSite;
import dev.skep.functions.typing.Parameters;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Stream;

/// The percentiles that a call asks for: one, or an array of them.
///
/// @param values empty if there is none to compute, which makes the result NULL
record Fractions(List<Double> values, boolean isArray) {
  private static final int ARGUMENT = 1;

  /// @param endsAllowed whether 0 and 1 may be asked for
  static Fractions of(CallSite call, boolean endsAllowed) {
    CallSite.Argument argument = call.arguments().get(ARGUMENT);
    if (!argument.isConstant()) {
      throw Parameters.mustBe(call, ARGUMENT, "a constant");
    }
    boolean isArray = argument.type() instanceof ArrayType;
    List<?> given =
        argument.value() instanceof List<?> list
            ? list
            : Stream.ofNullable(argument.value()).toList();
    List<Double> values = new ArrayList<>();
    for (Object element : given) {
      double fraction = element instanceof Number number ? number.doubleValue() : Double.NaN;
      if (!(endsAllowed ? fraction >= 0 && fraction <= 1 : fraction > 0 && fraction < 1)) {
        throw Parameters.mustBe(
            call,
            ARGUMENT,
            "a number, or an array of numbers, "
                + (endsAllowed ? "from 0 to 1" : "above 0 and below 1"));
      }
      values.add(fraction);
    }
    return new Fractions(values, isArray);
  }

  DataType resultType() {
    return isArray ? new ArrayType(DOUBLE) : DOUBLE;
  }

  void append(DoubleUnaryOperator percentile, VectorBuilder out) {
    if (values.isEmpty()) {
      out.appendNull();
    } else if (out instanceof ArrayBuilder array) {
      values.forEach(
          fraction ->
              ((DoubleBuilder) array.elements()).append(percentile.applyAsDouble(fraction)));
      array.endValue();
    } else {
      ((DoubleBuilder) out).append(percentile.applyAsDouble(values.getFirst()));
    }
  }
}
