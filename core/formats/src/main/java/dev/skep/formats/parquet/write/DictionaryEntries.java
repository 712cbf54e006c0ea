package dev.skep.formats.parquet.write;

import dev.skep.columns.vector.FlatVector;

/// A dictionary's values, numbered in the order in which they first come.
sealed interface DictionaryEntries permits NumberEntries, StringEntries {
  /// Writes each row's number from `ids[first]` on, adding the values that are new.
  void number(FlatVector values, int[] ids, int first);

  int size();

  FlatVector values();

  /// About what the values take in a page.
  long plainBytes();

  long retainedBytes();
}
