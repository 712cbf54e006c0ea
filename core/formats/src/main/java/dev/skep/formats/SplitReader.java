package dev.skep.formats;

import dev.skep.columns.vector.Vector;

/// Reads one split, a run of rows at a time, on one thread at a time.
///
/// Columns are decoded only on request, so a scan can test its filter on some columns and fetch the
/// others for just the rows that pass. In each run a column is read at most once, and need not be
/// read at all. Vectors stay valid for good.
public interface SplitReader extends AutoCloseable {
  /// Moves to the next run and gives its length: 1 to `Batch.MAX_ROWS`, or 0 at the end.
  int next();

  /// Some rows of the run, as a vector of size `count`.
  ///
  /// @param column a position in the request's `columns`
  /// @param rows ascending in its first `count` places, so `count` equal to the run's length means
  ///   all; not kept
  /// @param count at least 1
  Vector read(int column, int[] rows, int count);

  @Override
  void close();
}
