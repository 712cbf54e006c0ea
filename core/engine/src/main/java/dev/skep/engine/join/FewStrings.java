package dev.skep.engine.join;

import dev.skep.columns.type.DataType;
import dev.skep.columns.type.Layout;
import dev.skep.columns.vector.Batch;
import dev.skep.columns.vector.DictionaryVector;
import dev.skep.columns.vector.Rows;
import dev.skep.columns.vector.Vector;
import dev.skep.engine.hash.KeyIndex;
import java.util.List;

/// Gives a dictionary to a long column of a join's build side that has few different strings. A
/// probe then fetches a small number, and later steps work once for each entry.
final class FewStrings {
  /// Shorter columns serve well as their own dictionaries.
  private static final int LEAST_ROWS = 1 << 16;

  private static final int MOST_ENTRIES = 1 << 11;

  private FewStrings() {}

  static Vector encoded(DataType type, Vector column) {
    if (type.layout() != Layout.BYTES || column.size() < LEAST_ROWS) {
      return column;
    }
    KeyIndex entries = new KeyIndex(List.of(type));
    int[] ids = new int[column.size()];
    for (int from = 0; from < ids.length; from += Batch.MAX_ROWS) {
      int count = Math.min(Batch.MAX_ROWS, ids.length - from);
      System.arraycopy(
          entries.add(new Batch(count, List.of(column.slice(from, count)))), 0, ids, from, count);
      if (entries.size() > MOST_ENTRIES) {
        return column;
      }
    }
    return new DictionaryVector(
        ids.length,
        ids,
        entries.keys(Rows.range(0, entries.size()), entries.size()).column(0).flatten());
  }
}
