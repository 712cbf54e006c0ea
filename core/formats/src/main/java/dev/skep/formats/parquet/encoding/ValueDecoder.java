package dev.skep.formats.parquet.encoding;

import dev.skep.columns.vector.Vector;

/// Reads a page's values in order. NULLs are not among them.
public interface ValueDecoder {
  void skip(int count);

  Vector read(int count);

  /// Moves past `span` values and gives those at the ascending `positions[0..count)` among them.
  Vector gather(int[] positions, int count, int span);

  /// Whether a vector that was given out points into the page's array.
  default boolean sharesPage() {
    return false;
  }
}
