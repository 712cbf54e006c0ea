package dev.skep.functions.math;

import static dev.skep.columns.type.Primitive.BIGINT;
import static dev.skep.columns.type.Primitive.INT;
import static dev.skep.columns.type.Primitive.STRING;

import dev.skep.columns.type.DataType;
import dev.skep.functions.BoundScalar;
import dev.skep.functions.FunctionDefinition;
import dev.skep.functions.FunctionDefinition.Scalar;
import dev.skep.functions.FunctionFamily;
import dev.skep.functions.Help;
import dev.skep.functions.kernel.Bodies.LongToBytes;
import dev.skep.functions.kernel.Kernel;
import dev.skep.functions.typing.Parameters;
import java.util.List;
import java.util.function.LongBinaryOperator;

/// Shifts, and numbers in other bases.
public final class BitFunctions implements FunctionFamily {
  @Override
  public String title() {
    return "Bits and bases";
  }

  @Override
  public List<FunctionDefinition> functions() {
    return List.of(
        shift(
            "shiftleft",
            "The bits of an integer moved left.",
            (a, n) -> (int) a << (int) n,
            (a, n) -> a << (int) n),
        shift(
            "shiftright",
            "The bits of an integer moved right, with copies of the sign bit coming in.",
            (a, n) -> (int) a >> (int) n,
            (a, n) -> a >> (int) n),
        shift(
            "shiftrightunsigned",
            "The bits of an integer moved right, with zeros coming in.",
            (a, n) -> (int) a >>> (int) n,
            (a, n) -> a >>> (int) n),
        new Scalar(
            Help.of(
                "bin",
                "bin(integer)",
                "The binary digits of an integer, taken as an unsigned 64-bit number."),
            call -> {
              Parameters.of(call, 1, Parameters::integral);
              return BoundScalar.strict(
                  List.of(BIGINT),
                  STRING,
                  () -> Kernel.loop(LongToBytes.class, Radix::appendBinary));
            }),
        new Scalar(
            Help.of(
                "conv",
                "conv(digits, from_base, to_base)",
                "A 64-bit number rewritten from one base in another, each from 2 to 36. Reading stops at the first character that is not a digit. The result is unsigned unless to_base is negative."),
            call ->
                BoundScalar.strict(
                    Parameters.of(
                        call, 3, Parameters::text, Parameters::integer, Parameters::integer),
                    STRING,
                    () -> Kernel.loop(Radix.Conversion.class, Radix::convert))));
  }

  private static Scalar shift(
      String name, String description, LongBinaryOperator ofInt, LongBinaryOperator ofBigint) {
    return new Scalar(
        Help.of(
            name,
            name + "(integer, places)",
            description + " A BIGINT stays one; the other integers give an INT."),
        call -> {
          boolean isBigint =
              Parameters.of(call, 2, Parameters::integral, Parameters::integral).getFirst()
                  == BIGINT;
          DataType type = isBigint ? BIGINT : INT;
          return BoundScalar.strict(
              List.of(type, INT),
              type,
              () -> Kernel.loop(LongBinaryOperator.class, isBigint ? ofBigint : ofInt));
        });
  }
}
