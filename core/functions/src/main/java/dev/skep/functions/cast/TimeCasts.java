package dev.skep.functions.cast;

import dev.skep.columns.type.DataType;
import dev.skep.columns.type.DecimalType;
import dev.skep.columns.type.Layout;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.value.Values;
import dev.skep.functions.FunctionContext;
import dev.skep.functions.decimal.DecimalRegister;
import dev.skep.functions.kernel.Bodies;
import dev.skep.functions.kernel.Kernel;
import dev.skep.functions.time.Times;
import dev.skep.functions.time.ZoneOffsets;
import java.math.RoundingMode;
import java.time.ZoneId;
import java.util.function.LongUnaryOperator;

/// Casts among dates and the two kinds of timestamp, and between timestamps and numbers.
final class TimeCasts {
  private static final int NANO_DIGITS = 9;

  /// Holds every digit that a double prints down to nanoseconds, and the longest whole part.
  private static final DecimalType EXACT_SECONDS = new DecimalType(38, 25);

  private TimeCasts() {}

  static Kernel kernel(DataType from, DataType to, FunctionContext context) {
    if (to.isNumeric() || to == Primitive.BOOLEAN) {
      if (from != Primitive.TIMESTAMP) {
        return Casts.toNull(to);
      }
      // Hive counts whole seconds by the session's clock, though it compares fractions as if in
      // UTC.
      return to.isIntegral() || to == Primitive.BOOLEAN
          ? fromTimestamp(Primitive.TIMESTAMP_LOCAL_ZONE, context.zone()).andThen(toNumber(to))
          : toNumber(to);
    }
    if (from == Primitive.TIMESTAMP) {
      return fromTimestamp(to, context.zone());
    }
    Kernel timestamp = toTimestamp(from, context);
    return to == Primitive.TIMESTAMP
        ? timestamp
        : timestamp.andThen(fromTimestamp(to, context.zone()));
  }

  private static Kernel fromTimestamp(DataType to, ZoneId zone) {
    if (to == Primitive.DATE) {
      return Kernel.loop(LongUnaryOperator.class, Times::date);
    }
    ZoneOffsets offsets = new ZoneOffsets(zone);
    return Kernel.loop(
        Bodies.WideToWide.class,
        (time, out) -> out.append(offsets.toInstant(time.value()), time.extension()));
  }

  private static Kernel toTimestamp(DataType from, FunctionContext context) {
    if (from == Primitive.DATE) {
      return Kernel.loop(LongUnaryOperator.class, date -> date * Times.MICROS_PER_DAY);
    }
    if (from == Primitive.TIMESTAMP_LOCAL_ZONE) {
      ZoneOffsets offsets = new ZoneOffsets(context.zone());
      return Kernel.loop(
          Bodies.WideToWide.class,
          (time, out) -> out.append(offsets.toLocal(time.value()), time.extension()));
    }
    if (from instanceof DecimalType decimal) {
      return fromSeconds(decimal.scale());
    }
    if (from.layout() == Layout.DOUBLE) {
      return NumberCasts.kernel(Primitive.DOUBLE, EXACT_SECONDS)
          .andThen(fromSeconds(EXACT_SECONDS.scale()));
    }
    // Hive takes an integer for milliseconds, though it takes any other number for seconds.
    long unit =
        context.isEnabled("hive.int.timestamp.conversion.in.seconds", false)
            ? Times.MICROS_PER_SECOND
            : Times.MICROS_PER_MILLI;
    long bound = Times.MAX_SECONDS * Times.MICROS_PER_SECOND / unit;
    return Kernel.loop(
        Bodies.LongToOptionalLong.class,
        (number, out) -> {
          if (number >= -bound && number <= bound) {
            out.append(number * unit);
          } else {
            out.appendNull();
          }
        });
  }

  private static Kernel fromSeconds(int scale) {
    DecimalRegister register = new DecimalRegister();
    return Kernel.loop(
        Bodies.WideToWide.class,
        (number, out) -> {
          register.set(number).rescale(scale, NANO_DIGITS, RoundingMode.DOWN);
          int nanos = register.signum() * (int) register.popDigits(NANO_DIGITS);
          if (register.fits(DecimalType.MAX_NARROW_PRECISION)
              && Times.isInRange(register.value())) {
            Values.appendTime(
                register.value() + Math.floorDiv(nanos, Times.NANOS_PER_SECOND),
                Math.floorMod(nanos, Times.NANOS_PER_SECOND),
                out);
          } else {
            out.appendNull();
          }
        });
  }

  private static Kernel toNumber(DataType to) {
    if (to == Primitive.BOOLEAN) {
      return NumberCasts.kernel(Primitive.BIGINT, to);
    }
    if (to.isIntegral()) {
      return Kernel.loop(LongUnaryOperator.class, Times::epochSecond)
          .andThen(NumberCasts.fromInteger(to));
    }
    Kernel seconds =
        Kernel.loop(
            NumberCasts.WideToDouble.class,
            time ->
                (double) Times.epochSecond(time.value())
                    + (double) Times.nanoOfSecond(time.value(), time.extension())
                        / Times.NANOS_PER_SECOND);
    // Hive goes to a decimal by way of a double too.
    return to == Primitive.DOUBLE
        ? seconds
        : seconds.andThen(NumberCasts.kernel(Primitive.DOUBLE, to));
  }
}
