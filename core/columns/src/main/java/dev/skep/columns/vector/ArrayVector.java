package dev.skep.columns.vector;

import org.jspecify.annotations.Nullable;

/// Arrays and maps, as ranges of `elements`. Ranges may overlap or leave gaps.
public record ArrayVector(
    int size, int[] starts, int[] lengths, Vector elements, boolean @Nullable [] nulls)
    implements FlatVector {

  @Override
  public ArrayVector withNulls(boolean @Nullable [] nulls) {
    return new ArrayVector(size, starts, lengths, elements, nulls);
  }

  /// The same shape over other elements, one for each of the present ones.
  public ArrayVector withElements(Vector replacement) {
    return new ArrayVector(size, starts, lengths, replacement, nulls);
  }

  @Override
  public ArrayVector select(int[] rows, int count) {
    return new ArrayVector(
        count,
        Rows.gather(starts, rows, count),
        Rows.gather(lengths, rows, count),
        elements,
        Rows.gatherNulls(nulls, rows, count));
  }

  @Override
  public long retainedBytes() {
    return elements.retainedBytes() + 8L * starts.length + Rows.maskBytes(nulls);
  }
}
