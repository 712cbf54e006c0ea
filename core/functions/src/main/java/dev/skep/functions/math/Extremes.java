package dev.skep.functions.math;

import static dev.skep.columns.type.Primitive.DOUBLE;
import static dev.skep.columns.type.Primitive.STRING;
import static dev.skep.columns.type.Primitive.VOID;

import dev.skep.columns.type.DataType;
import dev.skep.columns.type.Layout;
import dev.skep.columns.value.ValueOrder;
import dev.skep.columns.vector.Vector;
import dev.skep.functions.BoundScalar;
import dev.skep.functions.CallSite;
import dev.skep.functions.kernel.Kernel;
import dev.skep.functions.operator.ByWidth;
import dev.skep.functions.typing.Coercions;
import dev.skep.functions.typing.Parameters;
import java.util.Collections;
import java.util.function.DoubleBinaryOperator;
import java.util.function.LongBinaryOperator;

/// `greatest` and `least`.
final class Extremes {
  private Extremes() {}

  static BoundScalar bind(CallSite call, boolean greatest) {
    call.requireArity(2, Integer.MAX_VALUE);
    DataType type =
        Parameters.each(call, Parameters::primitive).stream().reduce(VOID, Extremes::comparedAs);
    return BoundScalar.strict(
        Collections.nCopies(call.arity(), type), type, () -> folding(ofTwo(type, greatest)));
  }

  private static DataType comparedAs(DataType left, DataType right) {
    boolean numberAndText =
        (left.isNumeric() && right.isText()) || (left.isText() && right.isNumeric());
    return numberAndText ? DOUBLE : Coercions.forComparison(left, right).orElse(STRING);
  }

  private static Kernel folding(Kernel ofTwo) {
    return (arguments, size) -> {
      Vector result = arguments[0];
      for (int i = 1; i < arguments.length; i++) {
        result = ofTwo.apply(new Vector[] {result, arguments[i]}, size);
      }
      return result;
    };
  }

  private static Kernel ofTwo(DataType type, boolean greatest) {
    if (type.layout() == Layout.DOUBLE) {
      // NaN is the greatest number.
      return Kernel.loop(
          DoubleBinaryOperator.class,
          greatest ? Math::max : (a, b) -> b < a || Double.isNaN(a) ? b : a);
    }
    ValueOrder order = ValueOrder.of(type);
    Kernel general =
        Kernel.strictRows(
            type,
            (pair, row, out) ->
                out.appendFrom(
                    pair[(order.compare(pair[0], row, pair[1], row) > 0) == greatest ? 0 : 1],
                    row));
    return type.layout() == Layout.LONG
        ? new ByWidth(
            Kernel.loop(LongBinaryOperator.class, greatest ? Math::max : Math::min), general)
        : general;
  }
}
