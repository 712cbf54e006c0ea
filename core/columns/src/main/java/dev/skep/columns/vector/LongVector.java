package dev.skep.columns.vector;

import org.jspecify.annotations.Nullable;

/// Booleans, integers, dates, decimals, timestamps and intervals.
///
/// @param extensions the second word of a wide type's values, whose meaning the type gives; absent
///   when all are zero
public record LongVector(
    int size, long[] values, long @Nullable [] extensions, boolean @Nullable [] nulls)
    implements FlatVector {

  public LongVector(int size, long[] values, boolean @Nullable [] nulls) {
    this(size, values, null, nulls);
  }

  public static LongVector of(long... values) {
    return new LongVector(values.length, values, null);
  }

  @Override
  public LongVector withNulls(boolean @Nullable [] nulls) {
    return new LongVector(size, values, extensions, nulls);
  }

  @Override
  public LongVector select(int[] rows, int count) {
    return new LongVector(
        count,
        Rows.gather(values, rows, count),
        extensions == null ? null : Rows.gather(extensions, rows, count),
        Rows.gatherNulls(nulls, rows, count));
  }

  @Override
  public long retainedBytes() {
    return 8L * values.length * (extensions == null ? 1 : 2) + Rows.maskBytes(nulls);
  }
}
