package dev.skep.functions.math;

import static dev.skep.columns.type.Primitive.BIGINT;
import static dev.skep.columns.type.Primitive.DOUBLE;
import static dev.skep.columns.type.Primitive.INT;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.columns.type.DataType;
import dev.skep.columns.type.DecimalType;
import dev.skep.columns.value.Values;
import dev.skep.columns.vector.Wide;
import dev.skep.functions.BoundScalar;
import dev.skep.functions.CallSite;
import dev.skep.functions.kernel.Kernel;
import dev.skep.functions.typing.Coercions;
import dev.skep.functions.typing.Parameters;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;

/// Finds which of several equal parts of a range a number lies in. Integers and decimals are placed
/// exactly.
public final class WidthBucket {
  public interface OfDoubles {
    long apply(double value, double start, double end, long buckets);
  }

  public interface OfExact {
    long apply(Wide value, Wide start, Wide end, long buckets);
  }

  /// Differences of numbers of this many bits, times an INT, fit a long.
  private static final int SAFE_BITS = 31;

  private WidthBucket() {}

  static BoundScalar bind(CallSite call) {
    Parameters.of(
        call, 4, Parameters::number, Parameters::number, Parameters::number, Parameters::integral);
    DataType common = Coercions.common(call.types().subList(0, 3)).orElseThrow();
    DataType type = common instanceof DecimalType ? common : common.isIntegral() ? BIGINT : DOUBLE;
    Kernel kernel =
        type == DOUBLE
            ? Kernel.loop(OfDoubles.class, WidthBucket::ofDoubles)
            : Kernel.loop(OfExact.class, WidthBucket::ofExact);
    return BoundScalar.strict(List.of(type, type, type, INT), INT, () -> kernel);
  }

  private static long ofDoubles(double value, double start, double end, long buckets) {
    check(start == end, buckets);
    return numbered((long) Math.floor((double) buckets * (value - start) / (end - start)), buckets);
  }

  private static long ofExact(Wide value, Wide start, Wide end, long buckets) {
    check(start.value() == end.value() && start.extension() == end.extension(), buckets);
    if (isSmall(value) && isSmall(start) && isSmall(end)) {
      return numbered(
          Math.floorDiv(buckets * (value.value() - start.value()), end.value() - start.value()),
          buckets);
    }
    BigDecimal origin = unscaled(start);
    BigDecimal passed =
        unscaled(value)
            .subtract(origin)
            .multiply(BigDecimal.valueOf(buckets))
            .divide(unscaled(end).subtract(origin), 0, RoundingMode.FLOOR);
    return numbered((long) passed.doubleValue(), buckets);
  }

  private static boolean isSmall(Wide number) {
    return number.extension() == 0
        && number.value() >> SAFE_BITS == number.value() >> (Long.SIZE - 1);
  }

  private static BigDecimal unscaled(Wide number) {
    return Values.toDecimal(number.value(), number.extension(), 0);
  }

  private static long numbered(long bucketsPassed, long buckets) {
    return (int) (Math.clamp(bucketsPassed, -1L, buckets) + 1);
  }

  private static void check(boolean isEmptyRange, long buckets) {
    if (isEmptyRange || buckets <= 0) {
      throw new SkepException(
          ErrorCode.INVALID_VALUE,
          "width_bucket needs a start that differs from its end, and at least one bucket");
    }
  }
}
