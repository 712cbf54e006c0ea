package dev.skep.functions.cast;

import dev.skep.columns.type.DataType;
import dev.skep.columns.type.DecimalType;
import dev.skep.columns.type.Layout;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.vector.LongBuilder;
import dev.skep.columns.vector.Wide;
import dev.skep.functions.decimal.DecimalRegister;
import dev.skep.functions.decimal.Decimals;
import dev.skep.functions.kernel.Bodies;
import dev.skep.functions.kernel.Kernel;
import dev.skep.functions.text.IntegerParser;
import java.math.RoundingMode;
import java.util.function.DoublePredicate;
import java.util.function.DoubleToLongFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongToDoubleFunction;
import java.util.function.LongUnaryOperator;

/// Casts among booleans, integers, floating-point numbers and decimals.
///
/// Narrowing differs by source, as in Hive: an integer wraps, a double saturates at the limits of
/// INT or BIGINT before it wraps, and a decimal that does not fit is NULL.
public final class NumberCasts {
  private NumberCasts() {}

  public interface WideTest {
    boolean test(Wide value);
  }

  public interface WideToDouble {
    double apply(Wide value);
  }

  public interface DoubleToOptionalLong {
    void apply(double value, LongBuilder out);
  }

  static boolean changesNothing(DataType from, DataType to) {
    if (from.layout() == Layout.DOUBLE || to.layout() == Layout.DOUBLE) {
      return from == Primitive.FLOAT && to == Primitive.DOUBLE;
    }
    if (to instanceof DecimalType decimal) {
      DecimalType source = asDecimal(from);
      return source.scale() == decimal.scale() && source.precision() <= decimal.precision();
    }
    return to.isIntegral()
        && asDecimal(from).scale() == 0
        && asDecimal(from).precision() < asDecimal(to).precision();
  }

  static Kernel kernel(DataType from, DataType to) {
    if (from.layout() == Layout.DOUBLE) {
      return fromDouble(from, to);
    }
    if (to == Primitive.BOOLEAN) {
      return Kernel.loop(WideTest.class, number -> (number.value() | number.extension()) != 0);
    }
    if (to instanceof DecimalType decimal) {
      return rescale(asDecimal(from), decimal);
    }
    return from instanceof DecimalType decimal ? fromDecimal(decimal, to) : fromInteger(to);
  }

  static Kernel fromInteger(DataType to) {
    if (to == Primitive.DOUBLE) {
      return Kernel.loop(LongToDoubleFunction.class, number -> (double) number);
    }
    if (to == Primitive.FLOAT) {
      return Kernel.loop(LongToDoubleFunction.class, number -> (float) number);
    }
    int excess = Long.SIZE - IntegerParser.bits(to);
    return Kernel.loop(LongUnaryOperator.class, number -> number << excess >> excess);
  }

  private static Kernel fromDouble(DataType from, DataType to) {
    if (to instanceof DecimalType(int precision, int scale)) {
      DecimalRegister register = new DecimalRegister();
      return Kernel.loop(
          DoubleToOptionalLong.class,
          from == Primitive.FLOAT
              ? (number, out) -> register.setFloat((float) number, scale).appendTo(out, precision)
              : (number, out) -> register.setDouble(number, scale).appendTo(out, precision));
    }
    if (to == Primitive.BOOLEAN) {
      return Kernel.loop(DoublePredicate.class, number -> number != 0);
    }
    if (to == Primitive.FLOAT) {
      return Kernel.loop(DoubleUnaryOperator.class, number -> (float) number);
    }
    if (to == Primitive.BIGINT) {
      return Kernel.loop(DoubleToLongFunction.class, number -> (long) number);
    }
    int excess = Integer.SIZE - IntegerParser.bits(to);
    return Kernel.loop(DoubleToLongFunction.class, number -> (int) number << excess >> excess);
  }

  private static Kernel fromDecimal(DecimalType from, DataType to) {
    int scale = from.scale();
    if (to == Primitive.DOUBLE) {
      return Kernel.loop(
          WideToDouble.class,
          number -> Decimals.toDouble(number.value(), number.extension(), scale));
    }
    if (to == Primitive.FLOAT) {
      return Kernel.loop(
          WideToDouble.class,
          number -> (float) Decimals.toDouble(number.value(), number.extension(), scale));
    }
    int excess = Long.SIZE - IntegerParser.bits(to);
    if (!from.isWide()) {
      long divisor = Decimals.powerOfTen(scale);
      return Kernel.loop(
          Bodies.LongToOptionalLong.class,
          (number, out) -> appendIfFits(number / divisor, 0, excess, out));
    }
    DecimalRegister register = new DecimalRegister();
    return Kernel.loop(
        Bodies.WideToWide.class,
        (number, out) -> {
          register.set(number).rescale(scale, 0, RoundingMode.DOWN);
          appendIfFits(register.value(), register.extension(), excess, out);
        });
  }

  private static void appendIfFits(long value, long extension, int excessBits, LongBuilder out) {
    if (extension == 0 && value << excessBits >> excessBits == value) {
      out.append(value);
    } else {
      out.appendNull();
    }
  }

  private static Kernel rescale(DecimalType from, DecimalType to) {
    int added = to.scale() - from.scale();
    boolean oneWord = Math.abs(added) <= DecimalType.MAX_NARROW_PRECISION;
    long power = oneWord ? Decimals.powerOfTen(Math.abs(added)) : 1;
    int precision = to.precision();
    if (added >= 0
        && from.precision() + added <= Math.min(precision, DecimalType.MAX_NARROW_PRECISION)) {
      return Kernel.loop(LongUnaryOperator.class, number -> number * power);
    }
    // Numbers within this bound need one word and are sure to fit.
    long bound = oneWord ? Decimals.largest(precision) / (added >= 0 ? power : 1) : -1;
    DecimalRegister register = new DecimalRegister();
    return Kernel.loop(
        Bodies.WideToWide.class,
        (number, out) -> {
          long value = number.value();
          if (number.extension() == 0 && value <= bound && value >= -bound) {
            out.append(added >= 0 ? value * power : Decimals.divideHalfUp(value, power));
          } else {
            register.set(number).rescale(from.scale(), to.scale()).appendTo(out, precision);
          }
        });
  }

  /// The narrowest decimal that holds every value of an exact type.
  private static DecimalType asDecimal(DataType type) {
    if (type instanceof DecimalType decimal) {
      return decimal;
    }
    long largest =
        type == Primitive.BOOLEAN ? 1 : Long.MAX_VALUE >> (Long.SIZE - IntegerParser.bits(type));
    return new DecimalType(Long.toString(largest).length(), 0);
  }
}
