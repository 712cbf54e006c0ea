package dev.skep.functions.operator;

import static dev.skep.columns.type.Primitive.*;

import dev.skep.columns.type.DataType;
import dev.skep.columns.type.Layout;
import dev.skep.functions.BoundScalar;
import dev.skep.functions.CallSite;
import dev.skep.functions.FunctionDefinition;
import dev.skep.functions.FunctionDefinition.Scalar;
import dev.skep.functions.FunctionFamily;
import dev.skep.functions.Help;
import dev.skep.functions.decimal.Decimals;
import dev.skep.functions.kernel.Bodies.WideToWide;
import dev.skep.functions.kernel.Kernel;
import dev.skep.functions.time.TimeArithmetic;
import dev.skep.functions.typing.Coercions;
import dev.skep.functions.typing.Parameters;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongBinaryOperator;
import java.util.function.LongUnaryOperator;

/// Arithmetic and bit operators.
public final class Arithmetic implements FunctionFamily {
  @Override
  public String title() {
    return "Arithmetic operators";
  }

  @Override
  public List<FunctionDefinition> functions() {
    return List.of(
        new Scalar(
            Help.of(
                "+",
                "a + b",
                "The sum of two numbers or two intervals, or a date or timestamp moved forward by an interval. A date also takes a number of days. Integers wrap around; a decimal that overflows is NULL."),
            call -> bindAdditive(Operation.ADD, call)),
        new Scalar(
            Help.of(
                "-",
                "a - b",
                "The difference of two numbers or two intervals, the interval between two dates or timestamps, or a date or timestamp moved back by an interval. A date also takes a number of days."),
            call -> bindAdditive(Operation.SUBTRACT, call)),
        new Scalar(
            Help.of(
                "*",
                "a * b",
                "The product. Integers wrap around; a decimal that overflows is NULL."),
            Operation.MULTIPLY::bind),
        new Scalar(
            Help.of(
                "/",
                "a / b",
                "The quotient, or NULL if b is zero. It is a DOUBLE unless one is a decimal and the other a decimal or an integer."),
            Operation.DIVIDE::bind),
        new Scalar(
            Help.of("% mod", "a % b", "The remainder, with the sign of a, or NULL if b is zero."),
            Operation.REMAINDER::bind),
        new Scalar(
            Help.of(
                "div",
                "a DIV b",
                "The quotient of two integers, rounded toward zero, or NULL if b is zero."),
            call -> {
              Parameters.of(call, 2, Parameters::integral, Parameters::integral);
              return BoundScalar.strict(List.of(BIGINT, BIGINT), BIGINT, Operation::quotient);
            }),
        new Scalar(
            Help.of("negative", "-a", "A number or interval with its sign reversed."),
            Arithmetic::bindNegative),
        new Scalar(
            Help.of("positive", "+a", "A number or interval, unchanged."),
            Arithmetic::bindPositive),
        bitwise("&", "The bits that are set in both integers.", (a, b) -> a & b),
        bitwise("|", "The bits that are set in either integer.", (a, b) -> a | b),
        bitwise("^", "The bits that are set in one integer and not the other.", (a, b) -> a ^ b),
        new Scalar(
            Help.of("~", "~a", "An integer with every bit reversed."),
            call -> {
              List<DataType> types = Parameters.of(call, 1, Parameters::integral);
              return BoundScalar.strict(
                  types, types.getFirst(), () -> Kernel.loop(LongUnaryOperator.class, a -> ~a));
            }));
  }

  private static BoundScalar bindAdditive(Operation operation, CallSite call) {
    if (call.arity() == 1) {
      return operation == Operation.ADD ? bindPositive(call) : bindNegative(call);
    }
    call.requireArity(2);
    return TimeArithmetic.appliesTo(call)
        ? TimeArithmetic.bind(call, operation == Operation.ADD ? 1 : -1)
        : operation.bind(call);
  }

  private static BoundScalar bindPositive(CallSite call) {
    DataType type = signedType(call);
    return BoundScalar.strict(List.of(type), type, () -> Kernel.FIRST_ARGUMENT);
  }

  private static BoundScalar bindNegative(CallSite call) {
    DataType type = signedType(call);
    return BoundScalar.strict(List.of(type), type, () -> negation(type));
  }

  private static DataType signedType(CallSite call) {
    call.requireArity(1);
    DataType type = call.type(0);
    return Coercions.isInterval(type) || type == VOID ? type : Parameters.number(call, 0);
  }

  private static Kernel negation(DataType type) {
    if (type.layout() == Layout.DOUBLE) {
      return Kernel.loop(DoubleUnaryOperator.class, a -> -a);
    }
    if (type == INTERVAL_DAY_TIME) {
      return Kernel.loop(
          WideToWide.class,
          (a, out) ->
              out.append(-a.value() - Long.signum(a.extension()), (1000 - a.extension()) % 1000));
    }
    if (type.isWide()) {
      return Kernel.loop(
          WideToWide.class,
          (a, out) -> out.append(-a.value(), Decimals.negatedExtension(a.value(), a.extension())));
    }
    int spare = type.isIntegral() ? Long.SIZE - Coercions.bits(type) : 0;
    return Kernel.loop(LongUnaryOperator.class, a -> -a << spare >> spare);
  }

  private static Scalar bitwise(String name, String description, LongBinaryOperator body) {
    return new Scalar(
        Help.of(name, "a " + name + " b", description),
        call -> {
          DataType type =
              Coercions.common(Parameters.of(call, 2, Parameters::integral, Parameters::integral))
                  .orElseThrow();
          return BoundScalar.strict(List.of(type, type), type, () -> Operation.onLongs(body));
        });
  }
}
