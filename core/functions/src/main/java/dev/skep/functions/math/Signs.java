package dev.skep.functions.math;

import static dev.skep.columns.type.Primitive.BIGINT;
import static dev.skep.columns.type.Primitive.DOUBLE;
import static dev.skep.columns.type.Primitive.INT;

import dev.skep.columns.type.DataType;
import dev.skep.columns.type.DecimalType;
import dev.skep.columns.type.Layout;
import dev.skep.columns.vector.LongBuilder;
import dev.skep.columns.vector.Wide;
import dev.skep.functions.BoundScalar;
import dev.skep.functions.CallSite;
import dev.skep.functions.decimal.Decimals;
import dev.skep.functions.kernel.Bodies.WideToWide;
import dev.skep.functions.kernel.Kernel;
import dev.skep.functions.typing.Parameters;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongUnaryOperator;

/// `abs` and `sign`.
final class Signs {
  private Signs() {}

  static BoundScalar bindAbsolute(CallSite call) {
    DataType given = Parameters.of(call, 1, Parameters::number).getFirst();
    if (given.layout() == Layout.DOUBLE) {
      return unary(DOUBLE, DOUBLE, Kernel.loop(DoubleUnaryOperator.class, Math::abs));
    }
    if (given.isIntegral() && given != BIGINT) {
      return unary(INT, INT, Kernel.loop(LongUnaryOperator.class, a -> Math.abs((int) a)));
    }
    Kernel kernel =
        given.isWide()
            ? Kernel.loop(WideToWide.class, Signs::appendAbsolute)
            : Kernel.loop(LongUnaryOperator.class, Math::abs);
    return unary(given, given, kernel);
  }

  static BoundScalar bindSign(CallSite call) {
    DataType given = Parameters.of(call, 1, Parameters::number).getFirst();
    if (given instanceof DecimalType) {
      return unary(
          given,
          INT,
          Kernel.loop(
              WideToWide.class, (a, out) -> out.append(Decimals.signum(a.value(), a.extension()))));
    }
    return unary(
        DOUBLE,
        DOUBLE,
        Kernel.loop(DoubleUnaryOperator.class, a -> (a > 0 ? 1 : 0) - (a < 0 ? 1 : 0)));
  }

  private static void appendAbsolute(Wide number, LongBuilder out) {
    if (Decimals.signum(number.value(), number.extension()) < 0) {
      out.append(-number.value(), Decimals.negatedExtension(number.value(), number.extension()));
    } else {
      out.append(number.value(), number.extension());
    }
  }

  private static BoundScalar unary(DataType parameter, DataType result, Kernel kernel) {
    return BoundScalar.strict(List.of(parameter), result, () -> kernel);
  }
}
