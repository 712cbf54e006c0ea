package dev.skep.functions.operator;

import static dev.skep.columns.type.DecimalType.MAX_NARROW_PRECISION;
import static dev.skep.columns.type.DecimalType.MAX_PRECISION;

import dev.skep.columns.type.DecimalType;
import dev.skep.functions.decimal.DecimalRegister;
import dev.skep.functions.decimal.Decimals;
import dev.skep.functions.kernel.Bodies.WidesToWide;
import dev.skep.functions.kernel.Kernel;

/// One operation on two decimal types: Hive's result type, and the cheapest loop that is safe.
///
/// Operands keep their own scales. A result type of at most 18 digits needs a plain loop on longs.
/// A wider one tries a [GuardedLoop] first, since everyday amounts fit a long whatever their type
/// says. A result with too many digits is NULL.
record DecimalArithmetic(Operation operation, DecimalType left, DecimalType right) {
  /// Hive gives up digits after the point to keep those before it, but keeps this many.
  private static final int LEAST_SCALE = 6;

  DecimalType result() {
    int leftWhole = left.precision() - left.scale();
    int rightWhole = right.precision() - right.scale();
    return switch (operation) {
      case ADD, SUBTRACT -> bounded(Math.max(leftWhole, rightWhole) + 1, commonScale());
      case MULTIPLY -> bounded(leftWhole + rightWhole + 1, left.scale() + right.scale());
      case DIVIDE ->
          bounded(
              leftWhole + right.scale(),
              Math.max(LEAST_SCALE, left.scale() + right.precision() + 1));
      case REMAINDER -> bounded(Math.min(leftWhole, rightWhole), commonScale());
      case MODULO ->
          new DecimalType(
              Math.min(Math.max(leftWhole, rightWhole) + commonScale(), MAX_PRECISION),
              commonScale());
    };
  }

  Kernel kernel() {
    return switch (operation) {
      case ADD -> sum(1);
      case SUBTRACT -> sum(-1);
      case MULTIPLY -> product();
      case DIVIDE -> new NonZeroDivisor(quotient());
      case REMAINDER, MODULO -> new NonZeroDivisor(remainder());
    };
  }

  private static DecimalType bounded(int whole, int scale) {
    return whole + scale <= MAX_PRECISION
        ? new DecimalType(whole + scale, scale)
        : new DecimalType(
            MAX_PRECISION, Math.max(MAX_PRECISION - whole, Math.min(scale, LEAST_SCALE)));
  }

  private int commonScale() {
    return Math.max(left.scale(), right.scale());
  }

  private Kernel sum(int sign) {
    int leftShift = commonScale() - left.scale();
    int rightShift = commonScale() - right.scale();
    int dropped = commonScale() - result().scale();
    if (Math.max(dropped, leftShift + rightShift) > MAX_NARROW_PRECISION) {
      return wideSum(sign);
    }
    long leftFactor = Decimals.powerOfTen(leftShift);
    long rightFactor = Decimals.powerOfTen(rightShift) * sign;
    if (result().isWide()) {
      return new GuardedLoop(new GuardedLoop.Sum(leftFactor, rightFactor), dropped, wideSum(sign));
    }
    if (leftShift + rightShift > 0) {
      return Operation.onLongs((a, b) -> a * leftFactor + b * rightFactor);
    }
    return sign > 0 ? Operation.onLongs((a, b) -> a + b) : Operation.onLongs((a, b) -> a - b);
  }

  private Kernel wideSum(int sign) {
    DecimalRegister sum = new DecimalRegister();
    DecimalRegister addend = new DecimalRegister();
    int scale = commonScale();
    DecimalType result = result();
    return onWides(
        (a, b, out) -> {
          addend.set(b).rescale(right.scale(), scale);
          sum.set(a).rescale(left.scale(), scale).add(sign > 0 ? addend : addend.negate());
          sum.rescale(scale, result.scale()).appendTo(out, result.precision());
        });
  }

  private Kernel product() {
    DecimalType result = result();
    if (!result.isWide()) {
      return Operation.onLongs((a, b) -> a * b);
    }
    DecimalRegister product = new DecimalRegister();
    int dropped = left.scale() + right.scale() - result.scale();
    Kernel wide =
        onWides(
            (a, b, out) -> {
              if ((a.extension() | b.extension() | dropped) == 0) {
                // The product of two longs has at most 38 digits.
                long low = a.value() * b.value();
                out.append(low, Decimals.extension(low, Math.multiplyHigh(a.value(), b.value())));
              } else {
                product.set(a).multiply(b).rescale(dropped, 0).appendTo(out, result.precision());
              }
            });
    return dropped > MAX_NARROW_PRECISION
        ? wide
        : new GuardedLoop(new GuardedLoop.Product(), dropped, wide);
  }

  private Kernel quotient() {
    DecimalType result = result();
    // The result's scale is never so small that this is negative.
    int shift = result.scale() + right.scale() - left.scale();
    DecimalRegister quotient = new DecimalRegister();
    Kernel wide =
        onWides(
            (a, b, out) ->
                quotient
                    .set(a)
                    .rescale(0, shift)
                    .divide(b.value(), b.extension())
                    .appendTo(out, result.precision()));
    return shift > MAX_NARROW_PRECISION
        ? wide
        : new GuardedLoop(new GuardedLoop.Quotient(Decimals.powerOfTen(shift)), 0, wide);
  }

  private Kernel remainder() {
    int scale = commonScale();
    int leftShift = scale - left.scale();
    int rightShift = scale - right.scale();
    boolean floors = operation == Operation.MODULO;
    if (Math.max(left.precision() + leftShift, right.precision() + rightShift)
        <= MAX_NARROW_PRECISION) {
      long leftFactor = Decimals.powerOfTen(leftShift);
      long rightFactor = Decimals.powerOfTen(rightShift);
      return floors
          ? Operation.onLongs((a, b) -> Math.floorMod(a * leftFactor, b * rightFactor))
          : Operation.onLongs((a, b) -> (a * leftFactor) % (b * rightFactor));
    }
    DecimalRegister remainder = new DecimalRegister();
    DecimalRegister divisor = new DecimalRegister();
    DecimalType result = result();
    return onWides(
        (a, b, out) -> {
          remainder.set(a).rescale(0, leftShift).remainder(divisor.set(b).rescale(0, rightShift));
          if (floors && remainder.signum() == -divisor.signum()) {
            remainder.add(divisor);
          }
          remainder.rescale(scale, result.scale()).appendTo(out, result.precision());
        });
  }

  private static Kernel onWides(WidesToWide body) {
    return Kernel.loop(WidesToWide.class, body);
  }
}
