package dev.skep.functions.operator;

import dev.skep.columns.type.DataType;
import dev.skep.columns.type.DecimalType;
import dev.skep.columns.type.Primitive;
import dev.skep.functions.BoundScalar;
import dev.skep.functions.CallSite;
import dev.skep.functions.kernel.Kernel;
import dev.skep.functions.typing.Coercions;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.function.LongBinaryOperator;

/// The binary operations on numbers. Integers wrap, and a zero divisor gives NULL, as in Hive.
public enum Operation {
  ADD,
  SUBTRACT,
  MULTIPLY,
  DIVIDE,
  REMAINDER,
  /// The remainder that has the divisor's sign.
  MODULO;

  public BoundScalar bind(CallSite call) {
    call.requireArity(2);
    DataType common =
        Coercions.forArithmetic(call.type(0), call.type(1))
            .orElseThrow(() -> call.wrong("it takes numbers"));
    if (common instanceof DecimalType) {
      DecimalArithmetic arithmetic =
          new DecimalArithmetic(
              this,
              Coercions.asDecimal(call.arguments().get(0)),
              Coercions.asDecimal(call.arguments().get(1)));
      return BoundScalar.strict(
          List.of(arithmetic.left(), arithmetic.right()), arithmetic.result(), arithmetic::kernel);
    }
    DataType type = this == DIVIDE ? Primitive.DOUBLE : common;
    return BoundScalar.strict(List.of(type, type), type, () -> kernel(type));
  }

  private Kernel kernel(DataType type) {
    if (type.isIntegral()) {
      return integers(Long.SIZE - Coercions.bits(type));
    }
    return type == Primitive.FLOAT ? floats() : doubles();
  }

  /// @param spare the high bits of a long that the type lacks
  private Kernel integers(int spare) {
    return switch (this) {
      case ADD -> onLongs((a, b) -> (a + b) << spare >> spare);
      case SUBTRACT -> onLongs((a, b) -> (a - b) << spare >> spare);
      case MULTIPLY -> onLongs((a, b) -> (a * b) << spare >> spare);
      case DIVIDE -> quotient();
      case REMAINDER -> new NonZeroDivisor(onLongs((a, b) -> a % b));
      case MODULO -> new NonZeroDivisor(onLongs(Math::floorMod));
    };
  }

  /// Integer division, which rounds toward zero.
  static Kernel quotient() {
    return new NonZeroDivisor(onLongs((a, b) -> a / b));
  }

  private Kernel doubles() {
    return switch (this) {
      case ADD -> onDoubles((a, b) -> a + b);
      case SUBTRACT -> onDoubles((a, b) -> a - b);
      case MULTIPLY -> onDoubles((a, b) -> a * b);
      case DIVIDE -> new NonZeroDivisor(onDoubles((a, b) -> a / b));
      case REMAINDER -> new NonZeroDivisor(onDoubles((a, b) -> a % b));
      case MODULO -> new NonZeroDivisor(onDoubles((a, b) -> (a % b + b) % b));
    };
  }

  private Kernel floats() {
    return switch (this) {
      case ADD -> onDoubles((a, b) -> (float) (a + b));
      case SUBTRACT -> onDoubles((a, b) -> (float) (a - b));
      case MULTIPLY -> onDoubles((a, b) -> (float) (a * b));
      case DIVIDE, REMAINDER -> doubles();
      case MODULO -> new NonZeroDivisor(onDoubles((a, b) -> (float) (a % b + b) % b));
    };
  }

  static Kernel onLongs(LongBinaryOperator body) {
    return Kernel.loop(LongBinaryOperator.class, body);
  }

  private static Kernel onDoubles(DoubleBinaryOperator body) {
    return Kernel.loop(DoubleBinaryOperator.class, body);
  }
}
