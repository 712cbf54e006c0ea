package dev.skep.functions.operator;

import dev.skep.columns.vector.ConstantVector;
import dev.skep.columns.vector.DoubleVector;
import dev.skep.columns.vector.FlatVector;
import dev.skep.columns.vector.LongVector;
import dev.skep.columns.vector.Vector;
import dev.skep.functions.kernel.Kernel;
import java.util.Arrays;

/// Turns zeros in the second argument into NULLs, so that a division's loop need not test for them.
record NonZeroDivisor(Kernel division) implements Kernel {
  @Override
  public Vector apply(Vector[] arguments, int size) {
    Vector divisor =
        arguments[1] instanceof ConstantVector constant
            ? new ConstantVector(size, withoutZeros(constant.base()))
            : withoutZeros(arguments[1].flatten());
    return division.apply(new Vector[] {arguments[0], divisor}, size);
  }

  private static FlatVector withoutZeros(FlatVector divisors) {
    int size = divisors.size();
    int row = nextZero(divisors, 0);
    if (row == size) {
      return divisors;
    }
    boolean[] given = divisors.nulls();
    boolean[] nulls = given == null ? new boolean[size] : Arrays.copyOf(given, size);
    for (; row < size; row = nextZero(divisors, row + 1)) {
      nulls[row] = true;
    }
    return divisors.withNulls(nulls);
  }

  private static int nextZero(FlatVector divisors, int from) {
    int size = divisors.size();
    int row = from;
    if (divisors instanceof LongVector longs) {
      long[] values = longs.values();
      while (row < size && (values[row] != 0 || longs.getExtension(row) != 0)) {
        row++;
      }
    } else {
      double[] values = ((DoubleVector) divisors).values();
      while (row < size && values[row] != 0) {
        row++;
      }
    }
    return row;
  }
}
