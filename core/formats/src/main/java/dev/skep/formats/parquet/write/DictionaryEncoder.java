package dev.skep.formats.parquet.write;

import dev.skep.columns.value.BytesIndex;
import dev.skep.columns.vector.BytesBuilder;
import dev.skep.columns.vector.BytesVector;
import dev.skep.columns.vector.FlatVector;
import dev.skep.columns.vector.Vector;
import org.apache.parquet.format.SchemaElement;
import org.jspecify.annotations.Nullable;

/// Numbers a chunk's distinct values.
final class DictionaryEncoder {
  /// A vector's own dictionary is encoded once, unless it has more entries than this for each row.
  private static final int ENTRIES_PER_ROW = 4;

  private final SchemaElement leaf;
  private final Bounds bounds;
  private final BytesIndex index = new BytesIndex();
  private long bytes;

  private @Nullable FlatVector base;
  private BytesVector plainBase = new BytesBuilder(0).build();

  /// For each entry of `base`, its id plus one; zero until it is used.
  private int[] idsOfBase = {};

  DictionaryEncoder(SchemaElement leaf, Bounds bounds) {
    this.leaf = leaf;
    this.bounds = bounds;
  }

  int size() {
    return index.size();
  }

  /// The size of the entries, without their lengths.
  long bytes() {
    return bytes;
  }

  long retainedBytes() {
    return index.retainedBytes() + plainBase.retainedBytes();
  }

  BytesVector entries(int[] ids, int count) {
    return index.select(ids, count);
  }

  /// @param values none of them NULL
  void encode(Vector values, IntList out) {
    int first = out.extend(values.size());
    int[] ids = out.values();
    if (values instanceof FlatVector || values.base().size() > ENTRIES_PER_ROW * values.size()) {
      BytesVector plain = PlainValues.of(values.flatten(), leaf);
      for (int row = 0; row < plain.size(); row++) {
        ids[first + row] = add(plain, row);
      }
      return;
    }
    if (values.base() != base) {
      base = values.base();
      plainBase = PlainValues.of(base, leaf);
      idsOfBase = new int[base.size()];
    }
    for (int row = 0; row < values.size(); row++) {
      int entry = values.index(row);
      if (idsOfBase[entry] == 0) {
        idsOfBase[entry] = add(plainBase, entry) + 1;
      }
      ids[first + row] = idsOfBase[entry] - 1;
    }
  }

  private int add(BytesVector plain, int row) {
    int known = index.size();
    int id = index.add(plain.data(), plain.starts()[row], plain.lengths()[row]);
    if (id == known) {
      bytes += plain.lengths()[row];
      bounds.add(plain.data(), plain.starts()[row], plain.lengths()[row]);
    }
    return id;
  }
}
