package dev.skep.formats.parquet.encoding;

import dev.skep.columns.vector.DictionaryVector;
import dev.skep.columns.vector.FlatVector;
import dev.skep.columns.vector.Vector;

/// Ids of a dictionary's entries. Booleans are read as ids too.
public final class DictionaryDecoder implements ValueDecoder {
  private final HybridDecoder ids;
  private final FlatVector base;
  private final int entries;

  /// @param entries how many rows of `base` an id may name
  public DictionaryDecoder(HybridDecoder ids, FlatVector base, int entries) {
    this.ids = ids;
    this.base = base;
    this.entries = entries;
  }

  @Override
  public void skip(int count) {
    ids.skip(count);
  }

  @Override
  public Vector read(int count) {
    int[] read = new int[count];
    ids.read(read, 0, count);
    return checked(read);
  }

  @Override
  public Vector gather(int[] positions, int count, int span) {
    return checked(ids.gather(positions, count, span));
  }

  private Vector checked(int[] read) {
    int last = entries - 1;
    int signs = 0;
    for (int id : read) {
      signs |= id | (last - id);
    }
    Malformed.unless(signs >= 0, "a page refers to an entry that its dictionary lacks");
    return new DictionaryVector(read.length, read, base);
  }
}
