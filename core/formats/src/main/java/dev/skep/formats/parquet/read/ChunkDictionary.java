package dev.skep.formats.parquet.read;

import dev.skep.columns.vector.FlatVector;
import dev.skep.columns.vector.Rows;

/// A chunk's dictionary in the table's type, with an entry for NULL at its end if the chunk may
/// need one.
///
/// @param entries how many entries the file has
record ChunkDictionary(FlatVector base, int entries) {
  static ChunkDictionary of(FlatVector values, boolean withNull) {
    int entries = values.size();
    if (!withNull || entries == 0) {
      return new ChunkDictionary(values, entries);
    }
    int[] rows = Rows.range(0, entries + 1);
    rows[entries] = 0;
    boolean[] nulls = new boolean[entries + 1];
    nulls[entries] = true;
    return new ChunkDictionary(Spreading.select(values, rows, nulls), entries);
  }
}
