package dev.skep.functions.string;

import static dev.skep.columns.type.Primitive.BINARY;

import dev.skep.columns.type.DataType;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.vector.BytesVector;
import dev.skep.functions.BoundScalar;
import dev.skep.functions.CallSite;
import dev.skep.functions.kernel.Kernel;
import dev.skep.functions.text.TextLengths;
import dev.skep.functions.typing.Parameters;
import dev.skep.functions.typing.Parameters.Rule;
import java.util.function.Function;
import java.util.function.Supplier;

/// Typing that functions on text share.
public final class TextRules {
  private TextRules() {}

  /// BINARY as it is, or STRING from any other type that is not nested.
  public static DataType textOrBinary(CallSite call, int index) {
    return call.type(index) == BINARY ? BINARY : Parameters.text(call, index);
  }

  public static DataType binary(CallSite call, int index) {
    if (call.type(index) != BINARY && call.type(index) != Primitive.VOID) {
      throw Parameters.mustBe(call, index, "binary");
    }
    return BINARY;
  }

  /// CHAR and VARCHAR as they are, or STRING from any other type that is not nested.
  public static DataType sizedText(CallSite call, int index) {
    return call.type(index).isText() ? call.type(index) : Parameters.text(call, index);
  }

  /// The binder of a strict function that takes one argument for each rule.
  public static Function<CallSite, BoundScalar> strict(
      DataType result, Supplier<Kernel> kernel, Rule... rules) {
    return call -> BoundScalar.strict(Parameters.of(call, rules.length, rules), result, kernel);
  }

  /// Cuts a kernel's results to the length of `type`, if it has one.
  public static Kernel limitedTo(DataType type, Kernel kernel) {
    return type instanceof Primitive
        ? kernel
        : (arguments, size) ->
            TextLengths.limit((BytesVector) kernel.apply(arguments, size).flatten(), type);
  }
}
