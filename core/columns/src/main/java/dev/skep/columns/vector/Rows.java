package dev.skep.columns.vector;

import dev.skep.columns.type.DataType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Loops over lists of row numbers.
public final class Rows {
  /// In a list of rows for [#selectOrNull], stands for NULL.
  public static final int NONE = -1;

  private Rows() {}

  /// Like `Vector.select`, but a row may be [#NONE].
  public static Vector selectOrNull(DataType type, Vector source, int[] rows, int count) {
    int[] present = new int[count];
    int missing = 0;
    for (int i = 0; i < count; i++) {
      present[i] = Math.max(rows[i], 0);
      missing += rows[i] >>> (Integer.SIZE - 1);
    }
    if (missing == count) {
      return ConstantVector.ofNull(type, count);
    }
    Vector selected = source.select(present, count);
    if (missing == 0) {
      return selected;
    }
    FlatVector flat = selected.flatten();
    boolean[] known = flat.nulls();
    boolean[] nulls = known == null ? new boolean[count] : Arrays.copyOf(known, count);
    for (int i = 0; i < count; i++) {
      nulls[i] |= rows[i] < 0;
    }
    return flat.withNulls(nulls);
  }

  public static int[] range(int from, int count) {
    int[] rows = new int[count];
    for (int i = 0; i < count; i++) {
      rows[i] = from + i;
    }
    return rows;
  }

  public static int[] gather(int[] values, int[] rows, int count) {
    int[] result = new int[count];
    for (int i = 0; i < count; i++) {
      result[i] = values[rows[i]];
    }
    return result;
  }

  public static long[] gather(long[] values, int[] rows, int count) {
    long[] result = new long[count];
    for (int i = 0; i < count; i++) {
      result[i] = values[rows[i]];
    }
    return result;
  }

  public static double[] gather(double[] values, int[] rows, int count) {
    double[] result = new double[count];
    for (int i = 0; i < count; i++) {
      result[i] = values[rows[i]];
    }
    return result;
  }

  /// Gives no mask if none of the rows is NULL.
  public static boolean @Nullable [] gatherNulls(
      boolean @Nullable [] nulls, int[] rows, int count) {
    if (nulls == null) {
      return null;
    }
    boolean[] result = new boolean[count];
    boolean any = false;
    for (int i = 0; i < count; i++) {
      boolean isNull = nulls[rows[i]];
      result[i] = isNull;
      any |= isNull;
    }
    return any ? result : null;
  }

  /// A vector's NULL mask by its own row numbers, whatever its encoding.
  public static boolean @Nullable [] nullsOf(Vector vector) {
    return switch (vector) {
      case FlatVector flat -> flat.nulls();
      case DictionaryVector(int size, int[] ids, FlatVector base) ->
          gatherNulls(base.nulls(), ids, size);
      case ConstantVector(int size, FlatVector base) ->
          base.isNull(0) ? gatherNulls(base.nulls(), new int[size], size) : null;
    };
  }

  static long maskBytes(boolean @Nullable [] nulls) {
    return nulls == null ? 0 : nulls.length;
  }
}
