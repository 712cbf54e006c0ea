package dev.skep.formats;

import dev.skep.columns.vector.Batch;

/// Writes one file, on one thread at a time.
public interface BatchWriter extends AutoCloseable {
  void write(Batch batch);

  /// The memory held for rows that are not yet written out.
  long retainedBytes();

  /// Completes and closes the file.
  void finish();

  /// Releases the file. Without [#finish] it is left incomplete, for its owner to delete.
  @Override
  void close();
}
