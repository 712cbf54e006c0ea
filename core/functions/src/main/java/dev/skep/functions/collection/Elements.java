package dev.skep.functions.collection;

import dev.skep.columns.memory.Capacity;
import dev.skep.columns.type.DataType;
import dev.skep.columns.vector.ArrayVector;
import dev.skep.columns.vector.ConstantVector;
import dev.skep.columns.vector.FlatVector;
import dev.skep.columns.vector.Rows;
import dev.skep.columns.vector.StructVector;
import dev.skep.columns.vector.Vector;
import dev.skep.columns.vector.VectorBuilder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// What the functions of arrays and maps share.
final class Elements {
  private static final int SHORT_RUN = 12;

  private Elements() {}

  /// The arrays with flat elements, row after row, and none for a NULL.
  static ArrayVector compact(Vector arrays) {
    ArrayVector compact = ((ArrayVector) arrays.flatten()).compact();
    return compact.withElements(compact.elements().flatten());
  }

  /// The arrays with flat elements. The rows of a constant share theirs.
  static ArrayVector readable(Vector arrays) {
    return arrays instanceof ConstantVector(int size, FlatVector base) && size > 0
        ? compact(base.slice(0, 1)).select(new int[size], size)
        : compact(arrays);
  }

  /// The keys (0) or the values (1) of maps, as arrays.
  static ArrayVector ofEntries(ArrayVector maps, int field) {
    return maps.withElements(((StructVector) maps.elements().base()).fields().get(field).flatten());
  }

  static FlatVector concatenate(DataType type, List<Vector> parts) {
    long size = parts.stream().mapToLong(Vector::size).sum();
    VectorBuilder all = VectorBuilder.of(type, Capacity.grow(0, size));
    parts.forEach(all::appendAll);
    return all.build();
  }

  /// Row 0 of each column, then row 1 of each, and so on.
  static Vector interleave(DataType type, List<Vector> columns, int size) {
    if (columns.size() == 1) {
      return columns.getFirst();
    }
    FlatVector all = concatenate(type, columns);
    int width = columns.size();
    int[] rows = new int[all.size()];
    for (int column = 0; column < width; column++) {
      for (int row = 0; row < size; row++) {
        rows[row * width + column] = column * size + row;
      }
    }
    return all.select(rows, rows.length);
  }

  /// Cuts the elements into `size` arrays of the same length.
  static ArrayVector inRowsOf(int length, Vector elements, int size) {
    int[] starts = new int[size];
    int[] lengths = new int[size];
    for (int row = 0; row < size; row++) {
      starts[row] = row * length;
      lengths[row] = length;
    }
    return new ArrayVector(size, starts, lengths, elements, null);
  }

  /// The rows in which either vector is NULL.
  static boolean @Nullable [] eitherNull(Vector left, Vector right) {
    boolean[] first = Rows.nullsOf(left);
    boolean[] second = Rows.nullsOf(right);
    if (first == null || second == null) {
      return first == null ? second : first;
    }
    boolean[] either = new boolean[left.size()];
    for (int row = 0; row < either.length; row++) {
      either[row] = first[row] || second[row];
    }
    return either;
  }

  /// The marked elements of compact arrays.
  static ArrayVector filter(ArrayVector arrays, boolean[] kept) {
    int[] starts = new int[arrays.size()];
    int[] lengths = new int[arrays.size()];
    int[] positions = new int[kept.length];
    int count = 0;
    for (int row = 0; row < starts.length; row++) {
      starts[row] = count;
      int end = arrays.starts()[row] + arrays.lengths()[row];
      for (int position = arrays.starts()[row]; position < end; position++) {
        positions[count] = position;
        count += kept[position] ? 1 : 0;
      }
      lengths[row] = count - starts[row];
    }
    return new ArrayVector(
        starts.length, starts, lengths, arrays.elements().select(positions, count), arrays.nulls());
  }

  /// The positions of the elements of compact arrays, sorted within each array. Ties keep their
  /// order.
  static int[] sortedPositions(ArrayVector arrays, RowOrder order) {
    int[] positions = Rows.range(0, arrays.elements().size());
    int[] spare = new int[positions.length];
    for (int row = 0; row < arrays.size(); row++) {
      int start = arrays.starts()[row];
      sort(positions, spare, start, start + arrays.lengths()[row], order);
    }
    return positions;
  }

  /// Where the run of elements that equal the one at `sorted[from]` ends.
  static int endOfRun(int[] sorted, int from, int end, RowOrder order) {
    int next = from + 1;
    while (next < end && order.equal(sorted[from], sorted[next])) {
      next++;
    }
    return next;
  }

  private static void sort(int[] positions, int[] spare, int from, int to, RowOrder order) {
    if (to - from <= SHORT_RUN) {
      for (int next = from + 1; next < to; next++) {
        int moving = positions[next];
        int place = next;
        for (; place > from && order.compare(positions[place - 1], moving) > 0; place--) {
          positions[place] = positions[place - 1];
        }
        positions[place] = moving;
      }
      return;
    }
    int middle = (from + to) >>> 1;
    sort(positions, spare, from, middle, order);
    sort(positions, spare, middle, to, order);
    System.arraycopy(positions, from, spare, from, middle - from);
    int right = middle;
    for (int left = from, out = from; left < middle; out++) {
      positions[out] =
          right < to && order.compare(spare[left], positions[right]) > 0
              ? positions[right++]
              : spare[left++];
    }
  }
}
