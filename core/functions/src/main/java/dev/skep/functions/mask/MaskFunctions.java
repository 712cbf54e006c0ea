package dev.skep.functions.mask;

import static dev.skep.columns.type.Primitive.DATE;

import dev.skep.columns.type.CharType;
import dev.skep.columns.type.DataType;
import dev.skep.columns.type.DecimalType;
import dev.skep.columns.type.VarcharType;
import dev.skep.columns.vector.ConstantVector;
import dev.skep.columns.vector.Vector;
import dev.skep.functions.BoundScalar;
import dev.skep.functions.CallSite;
import dev.skep.functions.FunctionDefinition;
import dev.skep.functions.FunctionDefinition.Scalar;
import dev.skep.functions.FunctionFamily;
import dev.skep.functions.Help;
import dev.skep.functions.encoding.Digest;
import dev.skep.functions.kernel.Bodies.BytesToBytes;
import dev.skep.functions.kernel.Kernel;
import dev.skep.functions.string.TextRules;
import dev.skep.functions.text.TextLengths;
import dev.skep.functions.typing.Coercions;
import dev.skep.functions.typing.Parameters;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.function.Supplier;

/// Functions that hide values. Each gives NULL for a type that it has no mask for.
public final class MaskFunctions implements FunctionFamily {
  @Override
  public String title() {
    return "Masking";
  }

  @Override
  public List<FunctionDefinition> functions() {
    return List.of(
        new Scalar(
            Help.of(
                "mask",
                "mask(value[, upper, lower, digit, other, number, day, month, year])",
                "Hides text as X, x and n for upper case, lower case and digits, an integer's digits as 1, and a date as the first day of year 0. The options give other replacements, and -1 keeps that part; months count from 0."),
            call -> bind(call, Coverage.ALL)),
        partial("mask_first_n", "the first n", Coverage.FIRST),
        partial("mask_last_n", "the last n", Coverage.LAST),
        partial("mask_show_first_n", "all but the first n", Coverage.ALL_BUT_FIRST),
        partial("mask_show_last_n", "all but the last n", Coverage.ALL_BUT_LAST),
        new Scalar(
            Help.of(
                "mask_hash",
                "mask_hash(value)",
                "The SHA-256 digest of text in hexadecimal digits, or SHA-512 if hive.masking.algo is sha512. NULL for other types."),
            MaskFunctions::bindHash));
  }

  private static Scalar partial(String name, String which, Coverage coverage) {
    return new Scalar(
        Help.of(
            name,
            name + "(value[, n, upper, lower, digit, other, number])",
            "Like mask, for " + which + " characters or digits; n is 4 unless told."),
        call -> bind(call, coverage));
  }

  private static BoundScalar bind(CallSite call, Coverage coverage) {
    Mask mask = Mask.of(call, coverage);
    DataType type = Parameters.primitive(call, 0);
    if (type.isIntegral()) {
      int bits = Coercions.bits(type);
      return bound(call, () -> Kernel.loop(LongUnaryOperator.class, n -> mask.integer(n, bits)));
    }
    return type == DATE
        ? bound(call, () -> Kernel.loop(LongUnaryOperator.class, mask::date))
        : bound(call, () -> forText(type, mask::text));
  }

  private static BoundScalar bindHash(CallSite call) {
    DataType type = Parameters.of(call, 1, Parameters::primitive).getFirst();
    boolean isLong = call.context().setting("hive.masking.algo", "").equalsIgnoreCase("sha512");
    return bound(call, () -> forText(type, new Digest(isLong ? "SHA-512" : "SHA-256")));
  }

  /// The options are built into the kernel, which never sees them, so a NULL among them is
  /// harmless.
  private static BoundScalar bound(CallSite call, Supplier<Kernel> kernels) {
    return BoundScalar.nullAware(
        call.types(),
        resultType(call.type(0)),
        () -> {
          Kernel kernel = kernels.get();
          return (arguments, size) -> kernel.apply(new Vector[] {arguments[0]}, size);
        });
  }

  private static DataType resultType(DataType type) {
    return switch (type) {
      case CharType _ -> new CharType(CharType.MAX_LENGTH);
      case VarcharType _ -> new VarcharType(VarcharType.MAX_LENGTH);
      case DecimalType _ -> new DecimalType(38, 18);
      default -> type;
    };
  }

  /// As in Hive, a CHAR is masked together with its padding.
  private static Kernel forText(DataType type, BytesToBytes body) {
    if (!type.isText()) {
      return (_, size) -> ConstantVector.ofNull(resultType(type), size);
    }
    Kernel masking = TextRules.limitedTo(resultType(type), Kernel.loop(BytesToBytes.class, body));
    if (!(type instanceof CharType(int length))) {
      return masking;
    }
    Kernel padding =
        Kernel.loop(
            BytesToBytes.class,
            (text, out) -> {
              TextLengths.writePadded(text, length, out);
              out.endValue();
            });
    return (arguments, size) -> masking.apply(new Vector[] {padding.apply(arguments, size)}, size);
  }
}
