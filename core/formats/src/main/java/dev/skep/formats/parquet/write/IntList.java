package dev.skep.formats.parquet.write;

import dev.skep.columns.memory.Capacity;
import java.util.Arrays;

/// Levels or dictionary ids that wait for their page to fill.
final class IntList {
  private int[] values = {};
  private int size;

  int[] values() {
    return values;
  }

  int size() {
    return size;
  }

  /// Adds `count` places, to be filled in [#values], and gives the first.
  int extend(int count) {
    if (count > values.length - size) {
      values = Arrays.copyOf(values, Capacity.grow(values.length, (long) size + count));
    }
    size += count;
    return size - count;
  }

  void add(int value) {
    int place = extend(1);
    values[place] = value;
  }

  void addAll(int[] source) {
    int first = extend(source.length);
    System.arraycopy(source, 0, values, first, source.length);
  }

  void clear() {
    size = 0;
  }

  long retainedBytes() {
    return 4L * values.length;
  }
}
