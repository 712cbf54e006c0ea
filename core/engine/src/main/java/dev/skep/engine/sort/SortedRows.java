package dev.skep.engine.sort;

import dev.skep.columns.vector.Batch;
import dev.skep.engine.evaluate.Selection;
import dev.skep.engine.pipeline.Crew;
import dev.skep.engine.pipeline.Source;
import dev.skep.engine.plan.SortKey;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;

/// Rows, and their order.
///
/// @param order the row at each position
/// @param firstDifferences for each position but the first, the first key in which its row differs
///   from the one before; the number of keys if in none
public record SortedRows(Batch rows, int[] order, int[] firstDifferences) {
  public static SortedRows of(Batch rows, List<SortKey> keys) {
    return RowSorter.sort(rows, keys, Long.MAX_VALUE, Crew.ALONE);
  }

  public int size() {
    return order.length;
  }

  public Batch slice(int from, int count) {
    return Selection.of(rows, Arrays.copyOfRange(order, from, from + count), count);
  }

  SortedRows part(int from, int to) {
    return new SortedRows(
        rows, Arrays.copyOfRange(order, from, to), Arrays.copyOfRange(firstDifferences, from, to));
  }

  public Iterator<Batch> batches() {
    return Source.batches(size(), this::slice);
  }
}
