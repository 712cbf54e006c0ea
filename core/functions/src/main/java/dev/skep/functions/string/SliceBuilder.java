package dev.skep.functions.string;

import dev.skep.columns.memory.Capacity;
import dev.skep.columns.vector.BytesVector;
import dev.skep.columns.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Collects parts of one vector's values, copying no bytes.
public final class SliceBuilder {
  private int[] starts;
  private int[] lengths;
  private boolean @Nullable [] nulls;
  private int size;

  public SliceBuilder(int expectedRows) {
    starts = new int[expectedRows];
    lengths = new int[expectedRows];
  }

  public int size() {
    return size;
  }

  public void append(int start, int end) {
    if (size == starts.length) {
      int capacity = Capacity.grow(size, size + 1L);
      starts = Arrays.copyOf(starts, capacity);
      lengths = Arrays.copyOf(lengths, capacity);
      nulls = nulls == null ? null : Arrays.copyOf(nulls, capacity);
    }
    starts[size] = start;
    lengths[size++] = end - start;
  }

  /// Changes a row to one of [Slices].
  public void set(int row, long slice) {
    boolean isNull = slice == Slices.NULL;
    if (isNull && nulls == null) {
      nulls = new boolean[starts.length];
    }
    if (nulls != null) {
      nulls[row] = isNull;
    }
    starts[row] = isNull ? 0 : Slices.start(slice);
    lengths[row] = isNull ? 0 : Slices.end(slice) - starts[row];
  }

  /// @param source the vector whose array the positions are in
  public BytesVector build(Vector source) {
    return new BytesVector(size, ((BytesVector) source.base()).data(), starts, lengths, nulls);
  }
}
