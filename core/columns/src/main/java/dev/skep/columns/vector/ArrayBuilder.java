package dev.skep.columns.vector;

/// Builds arrays and maps: append to [#elements], then call `endValue`.
public final class ArrayBuilder extends RangeBuilder {
  private final VectorBuilder elements;

  ArrayBuilder(VectorBuilder elements, int expectedRows) {
    super(expectedRows);
    this.elements = elements;
  }

  public VectorBuilder elements() {
    return elements;
  }

  @Override
  public ArrayVector build() {
    return new ArrayVector(size, starts, lengths, elements.build(), nulls);
  }

  @Override
  int contentSize() {
    return elements.size();
  }

  @Override
  void appendPresent(FlatVector source, int row) {
    ArrayVector array = (ArrayVector) source;
    for (int i = 0; i < array.lengths()[row]; i++) {
      elements.appendFrom(array.elements(), array.starts()[row] + i);
    }
    endValue();
  }
}
