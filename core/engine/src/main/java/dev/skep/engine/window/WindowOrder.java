package dev.skep.engine.window;

import dev.skep.columns.type.DataType;
import dev.skep.columns.vector.Batch;
import dev.skep.engine.pipeline.Batches;
import dev.skep.engine.pipeline.Crew;
import dev.skep.engine.plan.SortKey;
import dev.skep.engine.sort.SortedRows;
import dev.skep.functions.BoundWindow.Ranges;
import java.util.List;
import java.util.stream.Stream;

/// How a window's rows are partitioned and ordered.
record WindowOrder(List<DataType> types, List<SortKey> partitionBy, List<SortKey> orderBy) {
  List<SortKey> keys() {
    return Stream.concat(partitionBy.stream(), orderBy.stream()).toList();
  }

  Piece piece(SortedRows sorted) {
    Ranges partitions = runs(sorted, partitionBy.size());
    return new Piece(
        sorted,
        sorted.slice(0, sorted.size()),
        partitions,
        orderBy.isEmpty() ? partitions : runs(sorted, keys().size()));
  }

  /// @param batches already in this order
  Piece piece(List<Batch> batches) {
    return piece(SortedRows.of(Batches.concatenate(types, batches, Crew.ALONE), keys()));
  }

  /// For each row, the run of rows that agree with it on the first `keyCount` keys.
  private static Ranges runs(SortedRows sorted, int keyCount) {
    int size = sorted.size();
    int[] differences = sorted.firstDifferences();
    int[] starts = new int[size];
    int[] ends = new int[size];
    for (int row = 1; row < size; row++) {
      starts[row] = differences[row] < keyCount ? row : starts[row - 1];
    }
    ends[size - 1] = size;
    for (int row = size - 2; row >= 0; row--) {
      ends[row] = starts[row + 1] == starts[row] ? ends[row + 1] : row + 1;
    }
    return new Ranges(starts, ends);
  }
}
