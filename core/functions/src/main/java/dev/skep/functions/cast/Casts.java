package dev.skep.functions.cast;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.columns.type.DataType;
import dev.skep.columns.type.DecimalType;
import dev.skep.columns.type.Layout;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.value.Values;
import dev.skep.columns.vector.ConstantVector;
import dev.skep.columns.vector.Vector;
import dev.skep.functions.FunctionContext;
import dev.skep.functions.kernel.Kernel;
import org.jspecify.annotations.Nullable;

/// Conversions between types, by Hive's rules. A value that cannot be converted becomes NULL.
public final class Casts {
  private static final Kernel UNCHANGED = (arguments, _) -> arguments[0];

  private Casts() {}

  /// Whether there is a conversion at all. Nested types convert member by member.
  public static boolean isAllowed(DataType from, DataType to) {
    if (from.equals(to) || from == Primitive.VOID) {
      return true;
    }
    if (from.isNested() || to.isNested()) {
      return NestedCasts.isAllowed(from, to);
    }
    if (to == Primitive.VOID) {
      return false;
    }
    if (from.isText() || to.isText()) {
      return true;
    }
    if (isTime(from)) {
      return isTime(to) || (isNumber(to) && (from == Primitive.TIMESTAMP || !isDecimal(to)));
    }
    return isNumber(from) && (isNumber(to) || to == Primitive.TIMESTAMP);
  }

  /// Refuses a cast that does not exist, or that `hive.strict.timestamp.conversion` forbids.
  public static void check(DataType from, DataType to, FunctionContext context) {
    if (!isAllowed(from, to)) {
      throw impossible(from, to);
    }
    boolean mixes = (isTime(from) && to.isNumeric()) || (from.isNumeric() && isTime(to));
    if (mixes && context.isEnabled("hive.strict.timestamp.conversion", true)) {
      throw new SkepException(
          ErrorCode.TYPE_MISMATCH,
          ("Casting %s to %s is prohibited; use unix_timestamp or from_unixtime, or set"
                  + " hive.strict.timestamp.conversion=false")
              .formatted(from, to));
    }
  }

  /// Whether every value of `from` lies in memory just as it would in `to`.
  public static boolean changesNothing(DataType from, DataType to) {
    if (from.equals(to)) {
      return true;
    }
    if (from.isNested() || to.isNested()) {
      return NestedCasts.changesNothing(from, to);
    }
    if (from.layout() == Layout.BYTES && to.layout() == Layout.BYTES) {
      return TextCasts.changesNothing(from, to);
    }
    return isNumber(from) && isNumber(to) && NumberCasts.changesNothing(from, to);
  }

  /// A kernel of one argument, for one thread.
  public static Kernel kernel(DataType from, DataType to, FunctionContext context) {
    if (!isAllowed(from, to)) {
      throw impossible(from, to);
    }
    if (changesNothing(from, to)) {
      return UNCHANGED;
    }
    if (from == Primitive.VOID) {
      return toNull(to);
    }
    if (from.isNested()) {
      return NestedCasts.kernel(from, to, context);
    }
    if (to.layout() == Layout.BYTES) {
      return TextCasts.toText(from, to, context.zone());
    }
    if (from.isText()) {
      return TextCasts.fromText(to, context.zone());
    }
    return isTime(from) || isTime(to)
        ? TimeCasts.kernel(from, to, context)
        : NumberCasts.kernel(from, to);
  }

  /// Converts one value, in the classes of `Values`.
  public static @Nullable Object convert(
      @Nullable Object value, DataType from, DataType to, FunctionContext context) {
    Vector[] argument = {Values.toConstant(from, value, 1)};
    return Values.get(to, kernel(from, to, context).apply(argument, 1), 0);
  }

  static Kernel toNull(DataType type) {
    return (_, size) -> ConstantVector.ofNull(type, size);
  }

  private static boolean isNumber(DataType type) {
    return type.isNumeric() || type == Primitive.BOOLEAN;
  }

  private static boolean isDecimal(DataType type) {
    return type instanceof DecimalType;
  }

  private static boolean isTime(DataType type) {
    return type == Primitive.DATE
        || type == Primitive.TIMESTAMP
        || type == Primitive.TIMESTAMP_LOCAL_ZONE;
  }

  private static SkepException impossible(DataType from, DataType to) {
    return new SkepException(ErrorCode.TYPE_MISMATCH, "Cannot cast " + from + " to " + to);
  }
}
