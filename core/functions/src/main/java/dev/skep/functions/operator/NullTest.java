package dev.skep.functions.operator;

import dev.skep.columns.vector.ConstantVector;
import dev.skep.columns.vector.DictionaryVector;
import dev.skep.columns.vector.FlatVector;
import dev.skep.columns.vector.LongVector;
import dev.skep.columns.vector.Rows;
import dev.skep.columns.vector.Vector;
import dev.skep.functions.kernel.Kernel;
import org.jspecify.annotations.Nullable;

/// IS NULL and IS NOT NULL, which read only the NULL mask.
record NullTest(boolean wanted) implements Kernel {
  private static final LongVector FALSE = LongVector.of(0);
  private static final LongVector TRUE = LongVector.of(1);

  @Override
  public Vector apply(Vector[] arguments, int size) {
    boolean[] nulls = mask(arguments[0], size);
    if (nulls == null) {
      return new ConstantVector(size, wanted ? FALSE : TRUE);
    }
    long[] values = new long[size];
    for (int row = 0; row < size; row++) {
      values[row] = nulls[row] == wanted ? 1 : 0;
    }
    return new LongVector(size, values, null);
  }

  @Override
  public int select(Vector[] arguments, int size, int[] rows) {
    boolean[] nulls = mask(arguments[0], size);
    if (nulls == null && wanted) {
      return 0;
    }
    int count = 0;
    for (int row = 0; row < size; row++) {
      rows[count] = row;
      count += nulls == null || nulls[row] == wanted ? 1 : 0;
    }
    return count;
  }

  /// Which rows are NULL, if any may be.
  static boolean @Nullable [] mask(Vector vector, int size) {
    return switch (vector) {
      case FlatVector flat -> flat.nulls();
      case DictionaryVector encoded ->
          Rows.gatherNulls(encoded.base().nulls(), encoded.ids(), size);
      case ConstantVector constant ->
          constant.isNull(0)
              ? Rows.gatherNulls(constant.base().nulls(), new int[size], size)
              : null;
    };
  }
}
