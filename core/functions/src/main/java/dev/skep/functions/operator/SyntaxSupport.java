package dev.skep.functions.operator;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.columns.type.ArrayType;
import dev.skep.columns.type.DataType;
import dev.skep.columns.type.DecimalType;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.type.StructType;
import dev.skep.columns.value.Values;
import dev.skep.columns.vector.ArrayVector;
import dev.skep.columns.vector.StructVector;
import dev.skep.columns.vector.Vector;
import dev.skep.functions.BoundScalar;
import dev.skep.functions.CallSite;
import dev.skep.functions.FunctionDefinition;
import dev.skep.functions.FunctionDefinition.Scalar;
import dev.skep.functions.FunctionFamily;
import dev.skep.functions.Help;
import dev.skep.functions.kernel.Bodies;
import dev.skep.functions.kernel.Kernel;
import dev.skep.functions.typing.Parameters;
import java.util.List;

/// The unlisted functions that intervals and the dot after an array of structs are made of.
public final class SyntaxSupport implements FunctionFamily {
  private static final DecimalType NANOSECONDS = new DecimalType(18, 9);
  private static final long NANOS_PER_SECOND = 1_000_000_000;
  private static final long MAX_SECONDS = Long.MAX_VALUE / 1_000_000 - 1;

  @Override
  public String title() {
    return "Syntax";
  }

  @Override
  public List<FunctionDefinition> functions() {
    return List.of(
        new Scalar(
            Help.of(
                "$months",
                "$months(amount, unit)",
                "The interval of `amount` times `unit` months."),
            SyntaxSupport::months),
        new Scalar(
            Help.of(
                "$seconds",
                "$seconds(amount, unit)",
                "The interval of `amount` times `unit` seconds."),
            SyntaxSupport::seconds),
        new Scalar(
            Help.of(
                "$field_of_each",
                "$field_of_each(structs, position)",
                "The array of one field of each struct."),
            SyntaxSupport::fieldOfEach));
  }

  private static BoundScalar months(CallSite call) {
    long unit = unit(call);
    Bodies.LongToOptionalLong body =
        (amount, out) -> {
          long months = amount * unit;
          if (months == (int) months) {
            out.append(months);
          } else {
            out.appendNull();
          }
        };
    return BoundScalar.strict(
        List.of(wholeAmount(call, Primitive.INT), Primitive.INT),
        Primitive.INTERVAL_YEAR_MONTH,
        () -> Kernel.loop(Bodies.LongToOptionalLong.class, body));
  }

  /// Only an amount of single seconds may have a fraction.
  private static BoundScalar seconds(CallSite call) {
    long unit = unit(call);
    boolean isFractional = unit == 1 && !call.type(0).isIntegral();
    DataType amountType = isFractional ? NANOSECONDS : wholeAmount(call, Primitive.BIGINT);
    Parameters.real(call, 0);
    Bodies.LongToOptionalLong fractional =
        (nanos, out) ->
            Values.appendTime(
                Math.floorDiv(nanos, NANOS_PER_SECOND),
                (int) Math.floorMod(nanos, NANOS_PER_SECOND),
                out);
    long most = MAX_SECONDS / unit;
    Bodies.LongToOptionalLong whole =
        (amount, out) -> {
          if (amount >= -most && amount <= most) {
            Values.appendTime(amount * unit, 0, out);
          } else {
            out.appendNull();
          }
        };
    return BoundScalar.strict(
        List.of(amountType, Primitive.INT),
        Primitive.INTERVAL_DAY_TIME,
        () -> Kernel.loop(Bodies.LongToOptionalLong.class, isFractional ? fractional : whole));
  }

  private static DataType wholeAmount(CallSite call, DataType parameter) {
    DataType type = call.type(0);
    boolean isWhole =
        type.isIntegral()
            || type == Primitive.VOID
            || (type instanceof DecimalType decimal && decimal.scale() == 0)
            || (type.isText() && !call.constant(0, String.class).orElse("").contains("."));
    if (!isWhole) {
      throw new SkepException(
          ErrorCode.WRONG_ARGUMENTS,
          "The amount of an interval must be a whole number, unless its unit is SECOND");
    }
    return parameter;
  }

  private static long unit(CallSite call) {
    call.requireArity(2);
    long unit = Parameters.constant(call, 1, Long.class, "a constant");
    if (unit < 1) {
      throw Parameters.mustBe(call, 1, "positive");
    }
    return unit;
  }

  private static BoundScalar fieldOfEach(CallSite call) {
    call.requireArity(2);
    long position = Parameters.constant(call, 1, Long.class, "a constant");
    if (!(Parameters.array(call, 0).element() instanceof StructType struct)
        || position < 0
        || position >= struct.fields().size()) {
      throw Parameters.mustBe(call, 0, "an array of structs that have that field");
    }
    Kernel kernel =
        (arguments, _) -> {
          ArrayVector arrays = (ArrayVector) arguments[0].flatten();
          Vector field = ((StructVector) arrays.elements().flatten()).project((int) position);
          return arrays.withElements(field);
        };
    DataType result = new ArrayType(struct.fields().get((int) position).type());
    return BoundScalar.strict(call.types(), result, () -> kernel);
  }
}
