package dev.skep.columns.vector;

import org.jspecify.annotations.Nullable;

/// A vector that holds one value for each row.
public sealed interface FlatVector extends Vector
    permits LongVector, DoubleVector, BytesVector, ArrayVector, StructVector {

  /// Absent when no row is NULL. Producers leave it out when they can, which selects the faster
  /// loops.
  boolean @Nullable [] nulls();

  /// The same values under another NULL mask.
  FlatVector withNulls(boolean @Nullable [] nulls);

  @Override
  FlatVector select(int[] rows, int count);

  @Override
  default FlatVector base() {
    return this;
  }

  @Override
  default int index(int row) {
    return row;
  }

  @Override
  default FlatVector flatten() {
    return this;
  }
}
