package dev.skep.functions.collection;

import dev.skep.columns.type.DataType;
import dev.skep.columns.value.ValueOrder;
import dev.skep.columns.vector.Bytes;
import dev.skep.columns.vector.BytesVector;
import dev.skep.columns.vector.DoubleVector;
import dev.skep.columns.vector.FlatVector;
import dev.skep.columns.vector.LongVector;
import java.util.Arrays;

/// `ValueOrder` with NULL first, between the rows of two given vectors, and quick for the commonest
/// layouts.
@FunctionalInterface
interface RowOrder {
  int compare(int leftRow, int rightRow);

  default boolean equal(int leftRow, int rightRow) {
    return compare(leftRow, rightRow) == 0;
  }

  static RowOrder between(DataType type, FlatVector left, FlatVector right) {
    RowOrder present = ofPresent(type, left, right);
    boolean[] leftNulls = left.nulls();
    boolean[] rightNulls = right.nulls();
    if (leftNulls == null && rightNulls == null) {
      return present;
    }
    return (i, j) -> {
      boolean leftNull = leftNulls != null && leftNulls[i];
      boolean rightNull = rightNulls != null && rightNulls[j];
      return leftNull || rightNull ? Boolean.compare(rightNull, leftNull) : present.compare(i, j);
    };
  }

  private static RowOrder ofPresent(DataType type, FlatVector left, FlatVector right) {
    if (left instanceof LongVector a
        && right instanceof LongVector b
        && a.extensions() == null
        && b.extensions() == null) {
      long[] x = a.values();
      long[] y = b.values();
      return (i, j) -> Long.compare(x[i], y[j]);
    }
    if (left instanceof DoubleVector a && right instanceof DoubleVector b) {
      double[] x = a.values();
      double[] y = b.values();
      return (i, j) -> ValueOrder.compareDoubles(x[i], y[j]);
    }
    if (left instanceof BytesVector a && right instanceof BytesVector b) {
      return new OfBytes(a, b);
    }
    ValueOrder order = ValueOrder.of(type);
    return (i, j) -> order.compare(left, i, right, j);
  }

  record OfBytes(BytesVector left, BytesVector right) implements RowOrder {
    @Override
    public int compare(int i, int j) {
      int from = left.starts()[i];
      int to = right.starts()[j];
      return Arrays.compareUnsigned(
          left.data(), from, from + left.lengths()[i], right.data(), to, to + right.lengths()[j]);
    }

    @Override
    public boolean equal(int i, int j) {
      int length = left.lengths()[i];
      if (length != right.lengths()[j]) {
        return false;
      }
      return length <= Long.BYTES
          ? Bytes.partialWord(left.data(), left.starts()[i], length)
              == Bytes.partialWord(right.data(), right.starts()[j], length)
          : compare(i, j) == 0;
    }
  }
}
