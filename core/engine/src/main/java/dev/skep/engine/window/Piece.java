package dev.skep.engine.window;

import dev.skep.columns.vector.Batch;
import dev.skep.engine.sort.SortedRows;
import dev.skep.functions.BoundWindow.Ranges;

/// At least one row, in window order, with each row's partition and peers as far as they lie
/// within.
record Piece(SortedRows sorted, Batch rows, Ranges partitions, Ranges peers) {
  int size() {
    return sorted.size();
  }
}
