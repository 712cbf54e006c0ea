package dev.skep.engine.sort;

import dev.skep.columns.vector.Batch;
import dev.skep.engine.evaluate.Selection;
import java.util.Arrays;

/// Rows, and their order.
///
/// @param order the row at each position
/// @param firstDifferences for each position but the first, the first key in which its row differs
///   from the one before; the number of keys if in none
public record SortedRows(Batch rows, int[] order, int[] firstDifferences) {
  public int size() {
    return order.length;
  }

  public Batch slice(int from, int count) {
    return Selection.of(rows, Arrays.copyOfRange(order, from, from + count), count);
  }
}
