package dev.skep.columns.vector;

import dev.skep.columns.memory.Capacity;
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

  /// The same values with just their own elements, row after row. NULL rows are empty.
  public ArrayVector compact() {
    int[] newStarts = new int[size];
    int[] newLengths = new int[size];
    long total = 0;
    boolean inPlace = true;
    for (int row = 0; row < size; row++) {
      newStarts[row] = (int) total;
      newLengths[row] = nulls != null && nulls[row] ? 0 : lengths[row];
      inPlace &= newLengths[row] == 0 || starts[row] == total;
      total += newLengths[row];
    }
    if (inPlace && total == elements.size()) {
      return new ArrayVector(size, newStarts, newLengths, elements, nulls);
    }
    int[] positions = new int[Capacity.grow(0, total)];
    for (int row = 0; row < size; row++) {
      for (int i = 0; i < newLengths[row]; i++) {
        positions[newStarts[row] + i] = starts[row] + i;
      }
    }
    return new ArrayVector(
        size, newStarts, newLengths, elements.select(positions, positions.length), nulls);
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
