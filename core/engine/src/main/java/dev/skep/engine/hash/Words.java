package dev.skep.engine.hash;

import dev.skep.columns.memory.Capacity;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Rows of 64-bit words, column by column. A column of zeros, as NULL flags and extension words
/// mostly are, takes no array.
final class Words {
  private final long[] @Nullable [] columns;

  Words(int width) {
    columns = new long[width][];
  }

  int width() {
    return columns.length;
  }

  long @Nullable [] column(int word) {
    return columns[word];
  }

  void set(int word, long @Nullable [] values) {
    columns[word] = values;
  }

  long get(int word, int row) {
    long[] column = columns[word];
    return column == null ? 0 : column[row];
  }

  /// The column's array, made or lengthened to hold at least `rows`.
  long[] writable(int word, int rows) {
    long[] column = columns[word];
    if (column == null) {
      column = new long[rows];
    } else if (column.length < rows) {
      column = Arrays.copyOf(column, Capacity.grow(column.length, rows));
    }
    columns[word] = column;
    return column;
  }

  long retainedBytes() {
    long bytes = 0;
    for (long[] column : columns) {
      bytes += column == null ? 0 : 8L * column.length;
    }
    return bytes;
  }
}
