package dev.skep.formats.parquet.read;

import dev.skep.columns.vector.Vector;

/// Reads one column of one row group, going forward only.
interface ColumnReader extends AutoCloseable {
  /// Some of the `span` rows from row `first` of the group on, as for `SplitReader.read`.
  Vector read(long first, int span, int[] rows, int count);

  @Override
  default void close() {}
}
