package dev.skep.functions.string;

import dev.skep.columns.type.Primitive;
import dev.skep.columns.vector.BytesVector;
import dev.skep.columns.vector.ConstantVector;
import dev.skep.columns.vector.LongVector;
import dev.skep.functions.kernel.Kernel;

/// Functions whose result is a part of their first argument, and so need copy no bytes.
public final class Slices {
  /// The slice that stands for NULL.
  public static final long NULL = -1;

  public static final long EMPTY = 0;

  private Slices() {}

  /// The bytes from `start` up to `end` of the array that holds the first argument.
  public static long of(int start, int end) {
    return (long) start << Integer.SIZE | (end - start);
  }

  public static int start(long slice) {
    return (int) (slice >>> Integer.SIZE);
  }

  public static int end(long slice) {
    return start(slice) + (int) slice;
  }

  /// Like [Kernel#loop], for a body that returns a slice.
  public static <T> Kernel loop(Class<T> shape, T body) {
    Kernel slicer = Kernel.loop(shape, body);
    return (arguments, size) ->
        slicer.apply(arguments, size) instanceof LongVector slices
            ? cut(((BytesVector) arguments[0].base()).data(), slices)
            : ConstantVector.ofNull(Primitive.STRING, size);
  }

  private static BytesVector cut(byte[] data, LongVector slices) {
    int size = slices.size();
    long[] values = slices.values();
    int[] starts = new int[size];
    int[] lengths = new int[size];
    boolean[] nulls = slices.nulls();
    for (int row = 0; row < size; row++) {
      long slice = values[row];
      if (slice == NULL) {
        nulls = nulls == null ? new boolean[size] : nulls;
        nulls[row] = true;
      } else {
        starts[row] = start(slice);
        lengths[row] = (int) slice;
      }
    }
    return new BytesVector(size, data, starts, lengths, nulls);
  }
}
