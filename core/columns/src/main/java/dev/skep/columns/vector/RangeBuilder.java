package dev.skep.columns.vector;

import java.util.Arrays;

/// Builds values that are ranges of some content: a caller adds content, then calls [#endValue].
public abstract sealed class RangeBuilder extends VectorBuilder permits BytesBuilder, ArrayBuilder {
  int[] starts;
  int[] lengths;

  /// Where the value under construction begins in the content.
  int valueStart;

  RangeBuilder(int expectedRows) {
    super(expectedRows);
    starts = new int[expectedRows];
    lengths = new int[expectedRows];
  }

  /// Makes a row of all that was added since the last row.
  public final void endValue() {
    makeRoom(1);
    int end = contentSize();
    starts[size] = valueStart;
    lengths[size++] = end - valueStart;
    valueStart = end;
  }

  abstract int contentSize();

  /// Content that was added for a row that turns out NULL is left unused.
  @Override
  final void appendFiller() {
    valueStart = contentSize();
    endValue();
  }

  @Override
  final void resize(int rows) {
    starts = Arrays.copyOf(starts, rows);
    lengths = Arrays.copyOf(lengths, rows);
  }
}
