package dev.skep.columns.vector;

import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;

/// Some rows, column by column. A batch may have rows and no columns.
public record Batch(int size, List<Vector> columns) {
  /// The most rows that readers and operators put in one batch: enough to hide the cost of each
  /// call, few enough that a pipeline's vectors stay in the processor's cache.
  public static final int MAX_ROWS = 4096;

  public static final Batch EMPTY = new Batch(0, List.of());

  public Vector column(int index) {
    return columns.get(index);
  }

  public Batch select(int[] rows, int count) {
    return map(count, column -> column.select(rows, count));
  }

  public Batch slice(int from, int count) {
    return from == 0 && count == size ? this : select(Rows.range(from, count), count);
  }

  public Batch map(int newSize, UnaryOperator<Vector> change) {
    Vector[] changed = new Vector[columns.size()];
    for (int i = 0; i < changed.length; i++) {
      changed[i] = change.apply(columns.get(i));
    }
    return new Batch(newSize, Arrays.asList(changed));
  }

  public long retainedBytes() {
    long bytes = 0;
    for (Vector column : columns) {
      bytes += column.retainedBytes();
    }
    return bytes;
  }
}
