package dev.skep.functions.operator;

import dev.skep.columns.vector.Vector;
import dev.skep.functions.decimal.Decimals;
import dev.skep.functions.kernel.Kernel;
import java.util.function.LongBinaryOperator;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/// Runs decimal arithmetic on single words, and does the batch again in two if any row overflowed.
final class GuardedLoop implements Kernel {
  private final Body body;
  private final Kernel narrow;
  private final @Nullable Kernel rounding;
  private final Kernel wide;

  /// @param dropped how many digits to round off the body's results
  GuardedLoop(Body body, int dropped, Kernel wide) {
    long unit = Decimals.powerOfTen(dropped);
    this.body = body;
    this.narrow = Operation.onLongs(body);
    this.rounding =
        dropped == 0
            ? null
            : Kernel.loop(LongUnaryOperator.class, value -> Decimals.divideHalfUp(value, unit));
    this.wide = wide;
  }

  @Override
  public Vector apply(Vector[] arguments, int size) {
    if (ByWidth.isNarrow(arguments)) {
      body.overflowed = false;
      Vector result = narrow.apply(arguments, size);
      if (!body.overflowed) {
        return rounding == null ? result : rounding.apply(new Vector[] {result}, size);
      }
    }
    return wide.apply(arguments, size);
  }

  abstract static class Body implements LongBinaryOperator {
    boolean overflowed;

    final long multiply(long left, long right) {
      long product = left * right;
      if (Math.multiplyHigh(left, right) != product >> 63) {
        overflowed = true;
      }
      return product;
    }
  }

  static final class Sum extends Body {
    private final long leftFactor;
    private final long rightFactor;

    Sum(long leftFactor, long rightFactor) {
      this.leftFactor = leftFactor;
      this.rightFactor = rightFactor;
    }

    @Override
    public long applyAsLong(long left, long right) {
      long a = multiply(left, leftFactor);
      long b = multiply(right, rightFactor);
      long sum = a + b;
      if (((a ^ sum) & (b ^ sum)) < 0) {
        overflowed = true;
      }
      return sum;
    }
  }

  static final class Product extends Body {
    @Override
    public long applyAsLong(long left, long right) {
      return multiply(left, right);
    }
  }

  static final class Quotient extends Body {
    private final long factor;

    Quotient(long factor) {
      this.factor = factor;
    }

    @Override
    public long applyAsLong(long left, long right) {
      long sign = (right >> 63) | 1;
      return Decimals.divideHalfUp(multiply(left, factor * sign), multiply(right, sign));
    }
  }
}
