package dev.skep.columns.vector;

import java.util.Arrays;

public final class DoubleBuilder extends VectorBuilder {
  private double[] values;

  public DoubleBuilder(int expectedRows) {
    super(expectedRows);
    values = new double[expectedRows];
  }

  public void append(double value) {
    makeRoom(1);
    values[size++] = value;
  }

  @Override
  public void appendAll(Vector source) {
    DoubleVector flat = (DoubleVector) source.flatten();
    makeRoom(flat.size());
    System.arraycopy(flat.values(), 0, values, size, flat.size());
    finishCopy(flat);
  }

  @Override
  public DoubleVector build() {
    return new DoubleVector(size, values, nulls);
  }

  @Override
  void appendFiller() {
    append(0);
  }

  @Override
  void appendPresent(FlatVector source, int row) {
    append(source.getDouble(row));
  }

  @Override
  void resize(int rows) {
    values = Arrays.copyOf(values, rows);
  }
}
