package dev.skep.formats.record;

import dev.skep.columns.vector.Batch;
import dev.skep.columns.vector.BytesBuilder;

/// Turns rows into bytes. For one thread.
@FunctionalInterface
public interface RowPrinter {
  /// Adds a row to the value that `out` is building.
  void write(Batch batch, int row, BytesBuilder out);
}
