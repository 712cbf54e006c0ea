package dev.skep.formats.parquet.write;

import dev.skep.columns.vector.DictionaryVector;
import dev.skep.columns.vector.FlatVector;
import dev.skep.columns.vector.Vector;
import java.util.Arrays;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/// Numbers a chunk's distinct values, and keeps the dictionary of a vector that has one.
final class DictionaryEncoder {
  /// A vector's own dictionary is encoded once, unless it has more entries than this for each row.
  private static final int ENTRIES_PER_ROW = 4;

  private static final int UNKNOWN = -1;

  private final DictionaryEntries entries;
  private @Nullable FlatVector base;

  /// For each entry of `base` that has been used, its id.
  private int[] idsOfBase = {};

  DictionaryEncoder(SchemaElement leaf) {
    entries = leaf.getType() == Type.BYTE_ARRAY ? new StringEntries() : new NumberEntries(leaf);
  }

  DictionaryEntries entries() {
    return entries;
  }

  long retainedBytes() {
    return entries.retainedBytes()
        + 4L * idsOfBase.length
        + (base == null ? 0 : base.retainedBytes());
  }

  /// @param values none of them NULL
  void encode(Vector values, IntList out) {
    int first = out.extend(values.size());
    int[] ids = out.values();
    if (!(values instanceof DictionaryVector(int size, int[] used, FlatVector own))
        || (own != base && own.size() > ENTRIES_PER_ROW * size)) {
      entries.number(values.flatten(), ids, first);
      return;
    }
    if (own != base) {
      base = own;
      idsOfBase = new int[own.size()];
      Arrays.fill(idsOfBase, UNKNOWN);
    }
    if (!translate(used, size, ids, first)) {
      learn(own, used, size);
      translate(used, size, ids, first);
    }
  }

  /// Gives whether all were known.
  private boolean translate(int[] used, int count, int[] ids, int first) {
    int[] known = idsOfBase;
    int signs = 0;
    for (int row = 0; row < count; row++) {
      int id = known[used[row]];
      ids[first + row] = id;
      signs |= id;
    }
    return signs >= 0;
  }

  private void learn(FlatVector own, int[] used, int count) {
    int[] unknown = new int[count];
    int found = 0;
    for (int row = 0; row < count; row++) {
      if (idsOfBase[used[row]] == UNKNOWN) {
        idsOfBase[used[row]] = 0;
        unknown[found++] = used[row];
      }
    }
    int[] ids = new int[found];
    entries.number(own.select(unknown, found), ids, 0);
    for (int i = 0; i < found; i++) {
      idsOfBase[unknown[i]] = ids[i];
    }
  }
}
