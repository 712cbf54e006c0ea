package dev.skep.columns.vector;

import org.jspecify.annotations.Nullable;

/// FLOAT and DOUBLE values.
public record DoubleVector(int size, double[] values, boolean @Nullable [] nulls)
    implements FlatVector {
  public static DoubleVector of(double... values) {
    return new DoubleVector(values.length, values, null);
  }

  @Override
  public DoubleVector withNulls(boolean @Nullable [] nulls) {
    return new DoubleVector(size, values, nulls);
  }

  @Override
  public DoubleVector select(int[] rows, int count) {
    return new DoubleVector(
        count, Rows.gather(values, rows, count), Rows.gatherNulls(nulls, rows, count));
  }

  @Override
  public long retainedBytes() {
    return 8L * values.length + Rows.maskBytes(nulls);
  }
}
