package dev.skep.functions.aggregate;

import dev.skep.columns.memory.Capacity;
import dev.skep.columns.vector.ArrayVector;
import dev.skep.columns.vector.DoubleVector;
import dev.skep.columns.vector.VectorBuilder;
import java.util.Arrays;

/// A growing list of numbers.
final class DoubleList {
  private static final double[] EMPTY = {};

  private double[] values = EMPTY;
  private int size;

  int size() {
    return size;
  }

  void add(double value) {
    makeRoom(1);
    values[size++] = value;
  }

  /// Adds the elements of one array of DOUBLE, none of which is NULL.
  void addAll(ArrayVector arrays, int row) {
    int length = arrays.lengths()[row];
    int start = arrays.starts()[row];
    makeRoom(length);
    if (arrays.elements() instanceof DoubleVector flat) {
      System.arraycopy(flat.values(), start, values, size, length);
    } else {
      for (int i = 0; i < length; i++) {
        values[size + i] = arrays.elements().getDouble(start + i);
      }
    }
    size += length;
  }

  /// Appends the list as one array of DOUBLE.
  void appendTo(VectorBuilder out) {
    Inputs.appendArray(values, size, out);
  }

  double[] toArray() {
    return Arrays.copyOf(values, size);
  }

  void clear() {
    size = 0;
  }

  long retainedBytes() {
    return (long) Double.BYTES * values.length;
  }

  private void makeRoom(int count) {
    if (count > values.length - size) {
      values = Arrays.copyOf(values, Capacity.grow(values.length, (long) size + count));
    }
  }
}
