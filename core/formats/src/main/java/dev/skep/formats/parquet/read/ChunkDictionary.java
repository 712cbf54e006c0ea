package dev.skep.formats.parquet.read;

import dev.skep.columns.vector.DictionaryVector;
import dev.skep.columns.vector.FlatVector;

/// A chunk's dictionary in the table's type, with an entry for NULL at its end if the chunk may
/// need one.
///
/// @param entries how many entries the file has
record ChunkDictionary(FlatVector base, int entries) {
  static ChunkDictionary of(FlatVector values, boolean withNull) {
    return new ChunkDictionary(
        withNull && values.size() > 0 ? DictionaryVector.withNullEntry(values) : values,
        values.size());
  }
}
