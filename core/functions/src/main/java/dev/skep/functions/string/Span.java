package dev.skep.functions.string;

import dev.skep.columns.vector.BytesVector;

/// The part of a vector's array that holds its values.
///
/// @param isAscending whether no value starts before the one in the row above
record Span(int start, int end, long valueBytes, boolean isAscending) {
  private static final int GAP_BYTES_PER_ROW = 16;

  static Span of(BytesVector vector) {
    int[] starts = vector.starts();
    int[] lengths = vector.lengths();
    int start = Integer.MAX_VALUE;
    int end = 0;
    long valueBytes = 0;
    int previous = 0;
    int descents = 0;
    for (int row = 0; row < vector.size(); row++) {
      if (lengths[row] > 0) {
        start = Math.min(start, starts[row]);
        end = Math.max(end, starts[row] + lengths[row]);
        valueBytes += lengths[row];
        descents |= starts[row] - previous;
        previous = starts[row];
      }
    }
    return new Span(Math.min(start, end), end, valueBytes, descents >= 0);
  }

  /// Whether one pass over the whole span costs less than one for each value.
  boolean isDense(int rows) {
    return end - start <= valueBytes + (long) GAP_BYTES_PER_ROW * rows;
  }
}
