package dev.skep.functions.aggregate;

import dev.skep.columns.vector.ArrayBuilder;
import dev.skep.columns.vector.ArrayVector;
import dev.skep.columns.vector.ConstantVector;
import dev.skep.columns.vector.DictionaryVector;
import dev.skep.columns.vector.DoubleVector;
import dev.skep.columns.vector.FlatVector;
import dev.skep.columns.vector.LongVector;
import dev.skep.columns.vector.Rows;
import dev.skep.columns.vector.StructVector;
import dev.skep.columns.vector.Vector;
import dev.skep.columns.vector.VectorBuilder;
import org.jspecify.annotations.Nullable;

/// Lets one loop read every encoding. The loop tests these arrays for null on each row, and the JIT
/// compiler splits it into a copy for each case, with the tests lifted out.
final class Inputs {
  private Inputs() {}

  /// Where each row's value lies in the vector's base; absent when that is at the row itself.
  static int @Nullable [] ids(Vector vector) {
    return switch (vector) {
      case FlatVector _ -> null;
      case DictionaryVector dictionary -> dictionary.ids();
      case ConstantVector constant -> new int[constant.size()];
    };
  }

  static long[] longs(Vector vector) {
    return ((LongVector) vector.base()).values();
  }

  static double[] doubles(Vector vector) {
    return ((DoubleVector) vector.base()).values();
  }

  /// A field of a vector of partial results, none of which is NULL as a whole.
  static Vector field(Vector states, int index) {
    return ((StructVector) states.flatten()).fields().get(index);
  }

  /// A copy of one array of DOUBLE, none of whose elements is NULL.
  static double[] array(Vector arrays, int row) {
    DoubleList list = new DoubleList();
    list.addAll((ArrayVector) arrays.base(), arrays.index(row));
    return list.toArray();
  }

  static void appendArray(double[] values, int size, VectorBuilder arrays) {
    ((ArrayBuilder) arrays).elements().appendAll(new DoubleVector(size, values, null));
    ((ArrayBuilder) arrays).endValue();
  }

  /// Marks a row NULL in a mask that is made on first need.
  static boolean[] withNull(boolean @Nullable [] nulls, int row, int count) {
    boolean[] mask = nulls == null ? new boolean[count] : nulls;
    mask[row] = true;
    return mask;
  }

  /// The rows in which an argument is NULL; absent if there are none.
  static boolean @Nullable [] anyNull(Vector[] arguments, int count) {
    boolean[] nulls = null;
    for (Vector argument : arguments) {
      boolean[] mask = Rows.nullsOf(argument);
      if (mask != null) {
        nulls = nulls == null ? mask : either(nulls, mask, count);
      }
    }
    return nulls;
  }

  private static boolean[] either(boolean[] left, boolean[] right, int count) {
    boolean[] result = new boolean[count];
    for (int row = 0; row < count; row++) {
      result[row] = left[row] || right[row];
    }
    return result;
  }
}
